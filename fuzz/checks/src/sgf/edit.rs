//! An unedited document saves to its own bytes, and any run of edits reads back as the same edits
//! on a plain model.

use arbitrary::{Result, Unstructured};
use kifu::{Document, EditError, EditErrorKind, ErrorKind, Game, Options};

use super::model::Model;

const RECOVER: Options = Options::new().recover(true);

const NAMES: [&str; 9] = ["B", "W", "C", "AB", "LB", "XX", "PB", "GN", "SZ"];

const TEXTS: [&str; 20] = [
    "pd",
    "",
    "a:b",
    "a]b",
    "dir\\",
    "x[",
    "[5k]: hi :)",
    "(;GM[1",
    "]CA[GBK",
    "a\r\nb\t",
    "\x1B$B4]",
    "José",
    "JosÃ©",
    "十",
    "評:ゾ\\",
    "誠",
    "谢伟",
    "許功蓋",
    "김",
    "¥€",
];

const CHARSETS: [&str; 7] = ["UTF-8", "Latin-1", "SJIS", "GBK", "Big5", "EUC-KR", "JIS"];

/// The bytes up to the first NUL are a collection, and the rest choose the edits to each game.
pub fn check(data: &[u8]) {
    let end = data.iter().position(|&byte| byte == 0);
    let (input, choices) = data.split_at(end.unwrap_or(data.len()));
    let whole = RECOVER.edit(input).ok();
    if let Some(document) = &whole {
        let game = RECOVER.games(input).next().unwrap().unwrap();
        assert!(needs_repair(&game) || document.save().unwrap() == input);
    }
    for game in RECOVER.games(input).flatten().take(4) {
        let mut document = game.edit().unwrap();
        // An escape that a repair adds may change how a damaged character is shown.
        let is_damaged = game.repairs().any(|it| it.kind() == ErrorKind::DamagedText);
        let events = game.events().map(|event| event.unwrap());
        assert!(document.events().eq(events) || (is_damaged && needs_repair(&game)));
        // An unsure charset is not written down, so the reader must be told it.
        let is_unsure = (game.losses()).any(|it| it.kind() == ErrorKind::GuessedCharset);
        let saved = match document.save() {
            // The last way to make text read back is to convert it, which neither kind allows.
            Err(error) if is_unsure || is_damaged => {
                assert_eq!(error.kind(), EditErrorKind::NotOneGame);
                continue;
            }
            saved => saved.unwrap(),
        };
        if needs_repair(&game) {
            let options = if is_unsure {
                RECOVER.charset(game.charset())
            } else {
                RECOVER
            };
            let again = options.games(&saved).next().unwrap().unwrap();
            assert!(!needs_repair(&again), "{}", saved.escape_ascii());
        } else {
            assert_eq!(saved, game.bytes());
        }

        let mut model = Model::of(&document);
        let mut choices = Unstructured::new(choices.get(1..).unwrap_or_default());
        for _ in 0..32 {
            if choices.is_empty() {
                break;
            }
            let _ = edit(&mut document, &mut model, &mut choices);
            model.assert_is(&document);
        }
        check_saved(&document, &model);
    }
}

/// Whether the game has a fault of grammar other than the spelling of its names.
fn needs_repair(game: &Game<'_>) -> bool {
    let is_kept = |kind| {
        use ErrorKind::{DamagedText, GuessedCharset, UnknownCharset, WrongCharset};
        use ErrorKind::{IrregularName, LongName};
        matches!(kind, IrregularName | LongName)
            || matches!(
                kind,
                DamagedText | GuessedCharset | UnknownCharset | WrongCharset
            )
    };
    let mut own = game.repairs().filter(|it| it.offset() >= game.offset());
    own.any(|repair| !is_kept(repair.kind()) && repair.kind() != ErrorKind::TooManyRepairs)
        || game.bytes().last() != Some(&b')')
}

fn check_saved(document: &Document, model: &Model) {
    let game = document.to_game();
    model.assert_is(&game.as_game().edit().unwrap());
    match document.save() {
        // An unedited game may need its neighbours, or a BOM, to be read as it was.
        Ok(_) if document.revision() == 0 => {}
        Ok(saved) => {
            let again = match RECOVER.edit(&saved) {
                Ok(again) if model.is(&again) => again,
                _ if model.has_only_old_text => {
                    RECOVER.charset(document.charset()).edit(&saved).unwrap()
                }
                again => again.unwrap(),
            };
            model.assert_is(&again);
        }
        Err(error) => {
            assert_eq!(error.kind(), EditErrorKind::NotOneGame);
            let told = RECOVER.charset(document.charset());
            let bytes = game.as_game().bytes();
            let first = told.games(bytes).next().unwrap().unwrap();
            assert!(first.bytes().len() < bytes.len(), "{document:?}");
        }
    }
}

/// The model knows nothing of guesses, so an edit that is refused for one is not made to it.
fn unless_unsure(result: Result<(), EditError>) -> Result<Result<(), EditError>> {
    match result {
        Err(error) if error.kind() == EditErrorKind::UnsureCharset => {
            Err(arbitrary::Error::IncorrectFormat)
        }
        result => Ok(result),
    }
}

/// Makes one edit to both, or sees that the document refuses it for the model's reason.
fn edit(document: &mut Document, model: &mut Model, u: &mut Unstructured<'_>) -> Result<()> {
    let (node, other) = (
        u.choose_index(model.nodes.len())?,
        u.choose_index(model.nodes.len())?,
    );
    let (id, other_id) = (model.nodes[node].id, model.nodes[other].id);
    let (name, text) = (*u.choose(&NAMES)?, *u.choose(&TEXTS)?);
    let (result, expected): (Result<(), EditError>, _) = match u.int_in_range(0..=9)? {
        0 | 1 => (
            unless_unsure(document.set(id, name, text))?,
            model.set(node, name, &[text], false),
        ),
        2 => {
            // A list that is long enough grows in place.
            for _ in 0..*u.choose(&[0, 0, 0, 20])? {
                let result = unless_unsure(document.add(id, name, text))?;
                let expected = model.set(node, name, &[text], true);
                assert_eq!(result.map_err(|error| error.kind()), expected);
            }
            (
                unless_unsure(document.add(id, name, text))?,
                model.set(node, name, &[text], true),
            )
        }
        3 => {
            let texts = [text, u.choose(&TEXTS)?, u.choose(&TEXTS)?];
            let texts = &texts[..u.int_in_range(0..=3)?];
            (
                unless_unsure(document.set_all(id, name, texts.iter().copied()))?,
                model.set(node, name, texts, false),
            )
        }
        4 => (
            document.remove(id, name).map(drop),
            model.set(node, name, &[], false),
        ),
        5 => {
            let child = document.add_child(id);
            let expected = model.add_child(node, child.as_ref().copied().unwrap_or(id));
            (child.map(drop), expected)
        }
        6 => (document.remove_node(id), model.remove(node)),
        7 => (
            document.move_under(id, other_id),
            model.move_under(node, other),
        ),
        8 => (
            document.move_before(id, other_id),
            model.move_before(node, other),
        ),
        _ => {
            let result = unless_unsure(document.set(document.root(), "CA", *u.choose(&CHARSETS)?))?;
            model.has_only_old_text &= result.is_err();
            let is_refused = result.is_err();
            (
                result,
                if is_refused {
                    Err(EditErrorKind::Charset)
                } else {
                    Ok(())
                },
            )
        }
    };
    assert_eq!(result.map_err(|error| error.kind()), expected);
    Ok(())
}
