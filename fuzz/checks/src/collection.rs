//! A collection that is saved reads back as its games, and its file has lost nothing else.

use std::fs;
use std::path::Path;

use arbitrary::{Result, Unstructured};
use kifu::{Document, Game, Options};
use kifu_db::edit::{Collection, SaveError};

use crate::rewrite::Sample;

const RECOVER: Options = Options::new().recover(true);

/// Games to add: one with text around it, one that needs its BOM, a legacy one and an unclosed one.
const NEW: [&[u8]; 4] = [
    b"a note\n(;GM[1]GN[new])\n",
    b"\xEF\xBB\xBF(;GM[1]CA[GBK]GN[\xD0\xBB\xCE\xB0])",
    b"(;GM[1]CA[SJIS]GN[\x8F\x5C\x92\x69])",
    b"(;GM[1]C[cut",
];

/// The first bytes choose how the file is stored and changed, and the rest make a [`Sample`].
pub fn check(data: &[u8]) {
    let (choices, sample) = data.split_at(data.len().min(16));
    let (mut u, mut sample) = (Unstructured::new(choices), Sample::new(sample));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    let form = u.int_in_range(0..=3).unwrap_or(0);
    let stored = match (form, str::from_utf8(&sample.bytes)) {
        (1, _) => [b"\xEF\xBB\xBF", &sample.bytes[..]].concat(),
        (2, Ok(text)) => {
            let units = [0xFEFF].into_iter().chain(text.encode_utf16());
            units.flat_map(u16::to_le_bytes).collect()
        }
        _ => sample.bytes.clone(),
    };
    fs::write(&path, &stored).unwrap();
    let Ok(mut games) = Collection::open(&path) else {
        return;
    };
    assert_eq!(games.to_bytes().unwrap(), stored);
    while !u.is_empty() && change(&mut games, &mut sample, &mut u).is_ok() {}

    let saved = games.save(&path);
    let after = fs::read(&path).unwrap();
    let files = format!("{}\n{}", stored.escape_ascii(), after.escape_ascii());
    match saved {
        Ok(()) => reads_back(&games, &path, &files),
        Err(SaveError::Io(error)) => panic!("{error}"),
        Err(_) => return assert_eq!(after, stored),
    }
    let text = encoding_rs::Encoding::for_bom(&after).filter(|it| it.0 != encoding_rs::UTF_8);
    let text = text.map(|(utf16, _)| utf16.decode(&after).0.into_owned().into_bytes());
    sample.check("a collection", text.as_ref().unwrap_or(&after));
}

fn change(games: &mut Collection, sample: &mut Sample, u: &mut Unstructured<'_>) -> Result<()> {
    let kind = u.int_in_range(0..=6)?;
    if kind == 0 || games.is_empty() {
        let game = RECOVER.edit(u.choose(&NEW)?).unwrap();
        games.insert(u.int_in_range(0..=games.len())?, game);
        return Ok(());
    }
    let index = u.choose_index(games.len())?;
    match kind {
        1 => {
            // A game that was changed is repaired, and may no longer show all that goes with it.
            let game = games.game(index);
            if !game.as_game().bytes().windows(3).any(|it| it == b"EV[") {
                sample.forget(game.as_game().bytes());
                games.remove(index);
            }
        }
        2 => games.move_to(index, u.choose_index(games.len())?),
        3 => games.sort_by_key(|game| game.bytes().len()),
        4 => _ = games.edit(index).unwrap(),
        _ => {
            let game = games.edit(index).unwrap();
            // The charset may be unsure.
            _ = game.set(game.root(), "EV", *u.choose(&["cup", "大会"])?);
        }
    }
    Ok(())
}

fn reads_back(games: &Collection, path: &Path, files: &str) {
    if games.is_empty() {
        return;
    }
    let saved = Collection::open(path).unwrap();
    assert_eq!(saved.len(), games.len(), "{files}");
    for index in 0..games.len() {
        let (wanted, read) = (games.game(index), saved.game(index));
        let (wanted, read) = (wanted.as_game(), read.as_game());
        // The games before one may change a guess, which leaves its bytes alone.
        let is_guess = |game: &Game<'_>| {
            use kifu::CharsetRule::{Default, Detected};
            matches!(game.charset_rule(), Detected | Default)
        };
        if !(is_guess(&wanted) && is_guess(&read) && wanted.charset() != read.charset()) {
            assert_eq!(content(&read), content(&wanted), "{files}");
        }
    }
}

/// The game without its `CA`, which saving may add or change.
fn content(game: &Game<'_>) -> Document {
    let mut document = game.edit().unwrap();
    document.remove(document.root(), "CA").unwrap();
    document
}
