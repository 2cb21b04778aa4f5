//! A fixed game is faultless, means what it meant, and has all of its text and no other.

use std::collections::HashSet;

use kifu::properties::{Role, ValueType, lookup};
use kifu::{Color, Document, EditErrorKind, Event, Game, Options};
use kifu_go::{
    Board, Checker, Cursor, FindingKind, Fixer, GameInfo, Markup, Point, Replay, Rules, Target,
};

/// Each move's board and markup take 5 KB.
const MOST_NODES: usize = 1000;

const NOTE: &str = "Before fixing: ";

/// The findings that fixing leaves, since any mending would change the game.
const LEFT: [FindingKind; 11] = [
    FindingKind::HandicapMismatch,
    FindingKind::ImpliedHandicap,
    FindingKind::InvalidSize,
    FindingKind::Ko,
    FindingKind::Occupied,
    FindingKind::OffBoard,
    FindingKind::OutOfTurn,
    FindingKind::RedundantSetup,
    FindingKind::Suicide,
    FindingKind::Superko,
    FindingKind::TooDeep,
];

pub(super) fn check(game: &Game<'_>, fixer: &mut Fixer, checker: &mut Checker) {
    let (mut output, mut again) = (Vec::new(), Vec::new());
    let mut is_renamed = false;
    for change in fixer.fix(game, &mut output).unwrap().iter() {
        assert!(!change.message().contains(char::is_control));
        is_renamed |= change.message().starts_with("renamed");
    }
    let text = str::from_utf8(&output).unwrap();
    let games = Vec::from_iter(Options::new().recover(true).games(&output).flatten());
    let [fixed] = &games[..] else {
        // Once a portal's `TE` is `EV`, a variation with information may pass for the next game.
        return assert!(is_renamed, "{text} is not one game");
    };
    assert!(fixer.fix(fixed, &mut again).unwrap().is_empty(), "{text}");
    assert_eq!(text, str::from_utf8(&again).unwrap());

    let (before, after) = (game.edit().unwrap(), fixed.edit().unwrap());
    is_fixed_alike_in_a_document(game, &after, fixer);
    has_no_fault(fixed, &after, checker, text);
    has_the_same_information(game, fixed, &before, text);
    has_the_same_text(game, fixed, text);
    if before.nodes().count() <= MOST_NODES && kifu_go::moves(game).is_ok() {
        has_the_same_play(game, fixed, text);
        // `L` and `M` are shown only once they are `LB` and `MA`.
        let is_shown = !values(game)
            .iter()
            .any(|(name, _)| name == "L" || name == "M");
        assert_eq!(
            sights(&before, is_shown),
            sights(&after, is_shown),
            "{text}"
        );
    }
}

/// A document gets the same properties, apart from `CA` and their order, and then needs no more.
fn is_fixed_alike_in_a_document(game: &Game<'_>, expected: &Document, fixer: &mut Fixer) {
    let mut document = game.edit().unwrap();
    if let Err(error) = fixer.fix_document(&mut document) {
        assert_eq!(error.kind(), EditErrorKind::UnsureCharset);
        return assert_eq!(document, game.edit().unwrap());
    }
    let nodes = |document: &Document| {
        Vec::from_iter(document.nodes().map(|node| {
            let properties = node.properties().filter(|(name, _)| *name != "CA");
            let mut properties = Vec::from_iter(properties.map(|(name, values)| {
                let texts = values.map(|value| value.text().into_owned());
                (name.raw().to_vec(), Vec::from_iter(texts))
            }));
            properties.sort();
            (properties, node.children().count())
        }))
    };
    assert_eq!(nodes(&document), nodes(expected), "{document:?}");
    let revision = document.revision();
    assert!(fixer.fix_document(&mut document).unwrap().is_empty());
    assert_eq!(document.revision(), revision, "{document:?}");
}

fn has_no_fault(fixed: &Game<'_>, document: &Document, checker: &mut Checker, text: &str) {
    let info = GameInfo::read(fixed).unwrap();
    assert_eq!(info.get("FF").unwrap().raw(), b"4");
    // Other games keep their own names, and the `GM` that says that they are not Go.
    for repair in fixed.repairs() {
        let is_name = matches!(repair.code(), "irregular-name" | "too-many-repairs");
        assert!(!info.is_go() && is_name, "{repair:?} in {text}");
    }
    let forks = (document.nodes()).any(|node| node.children().nth(1).is_some());
    for found in checker.check(fixed).iter() {
        let is_left = match found.kind() {
            FindingKind::ValueOutOfRange => found.message().starts_with("`GM`"),
            // Games that were merged into one tree keep their own information.
            FindingKind::RepeatedGameInfo => forks,
            kind => LEFT.contains(&kind),
        };
        assert!(is_left, "{found:?} in {text}");
    }
}

fn has_the_same_information(game: &Game<'_>, fixed: &Game<'_>, document: &Document, text: &str) {
    let (before, after) = (
        GameInfo::read(game).unwrap(),
        GameInfo::read(fixed).unwrap(),
    );
    assert_eq!(before.is_go(), after.is_go(), "{text}");
    assert!(!before.is_go() || before.size() == after.size(), "{text}");

    let words = |name: Option<std::borrow::Cow<'_, str>>| name.map(|name| plain(&name));
    let fields = |info: &GameInfo<'_>| {
        [
            words(info.black()),
            words(info.white()),
            words(info.event()),
            info.black_rank().map(|rank| rank.to_string()),
            info.white_rank().map(|rank| rank.to_string()),
            info.date().map(|date| date.to_string()),
            info.result().map(|result| result.to_string()),
            (info.rules()).and_then(|name| Some(format!("{:?}", Rules::find(&name)?))),
        ]
        .map(|field| field.filter(|field| !field.is_empty()))
    };
    // Information after the first move is moved up, and only then is it read.
    let has_move = |node: &kifu::NodeRef<'_>| node.get("B").or(node.get("W")).is_some();
    let mut late = document
        .main_line()
        .skip_while(|node| !has_move(node))
        .skip(1);
    let has_late = late.any(|node| {
        let role = |name: kifu::Ident<'_>| Some(lookup(&name.name_bytes())?.role());
        node.properties()
            .any(|(name, _)| role(name) == Some(Role::GameInfo))
    });
    for (old, new) in fields(&before).into_iter().zip(fields(&after)) {
        assert!(
            old == new || (has_late && old.is_none()),
            "{old:?} {new:?} in {text}"
        );
    }
    if before.is_go() && !has_late {
        // What FF[4] cannot say is in the comment: `HA[many]`, or a komi that reads as hundredths.
        let is_noted = |names: [&str; 2]| {
            names
                .iter()
                .any(|name| text.contains(&format!("{NOTE}{name}[")))
        };
        let is_lost = after.komi().is_none() && is_noted(["KM", "KO"]);
        assert!(before.komi() == after.komi() || is_lost, "{text}");
        let is_lost = before.handicap().is_none_or(|stones| stones > 52 * 52);
        assert!(before.handicap() == after.handicap() || is_lost, "{text}");
    }
}

/// Each name with the text of a value.
fn values(game: &Game<'_>) -> Vec<(String, String)> {
    let mut name = String::new();
    let values = game.events().flatten().filter_map(|event| match event {
        Event::Property(ident) => {
            name = ident.name().into_owned();
            None
        }
        Event::Value(value) => Some((name.clone(), value.text().into_owned())),
        _ => None,
    });
    values.collect()
}

fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c == '\0', "")
}

fn has_the_same_text(game: &Game<'_>, fixed: &Game<'_>, text: &str) {
    let (before, after) = (values(game), values(fixed));
    let kept: String = after.iter().map(|(_, value)| plain(value) + "\n").collect();
    for (name, value) in before.iter().take(MOST_NODES) {
        // These have spellings, and what they mean has been compared.
        let is_spelled = matches!(&**name, "CA" | "DT" | "RD" | "RE" | "RU" | "HD" | "L" | "M");
        let value_type = lookup(name.as_bytes()).map(|definition| definition.value_type());
        let is_text = matches!(
            value_type,
            None | Some(ValueType::Text | ValueType::SimpleText | ValueType::Application)
        );
        let is_kept = kept.contains(&plain(value));
        assert!(
            is_kept || is_spelled || !is_text,
            "{name}[{value}] is not in {text}"
        );
    }
    // A note quotes a value of the game. One with brackets or several lines cannot be told apart.
    if before
        .iter()
        .all(|(_, value)| !value.contains([']', '\n']) && !value.contains(NOTE))
    {
        let written: HashSet<_> = before.iter().map(|(_, value)| plain(value)).collect();
        let comments = after.iter().filter(|(name, _)| name == "C");
        for note in comments.flat_map(|(_, comment)| comment.split(NOTE).skip(1)) {
            let (_, quoted) = note.split_once('[').unwrap();
            for value in quoted.trim_end().strip_suffix(']').unwrap().split("][") {
                assert!(written.contains(&plain(value)), "{value} is new in {text}");
            }
        }
    }
}

/// Every line has the same moves, each with the same position after it.
fn has_the_same_play(game: &Game<'_>, fixed: &Game<'_>, text: &str) {
    let play = |game: &Game<'_>| {
        let (mut replay, mut seen) = (Replay::new(), Vec::new());
        let mut lines = replay.all_lines(game).unwrap();
        while let Some(Ok(step)) = lines.next() {
            let target = Some(step.target()).filter(|&target| target != Target::Unreadable);
            let played: (u32, Color, Target) =
                (step.number(), step.color(), target.unwrap_or(Target::Pass));
            seen.push((played, lines.board().clone()));
        }
        // With no move, `PL` decides on implied stones, and `PL[white]` is read only once it is mended.
        let has_end = kifu_go::moves(game).unwrap().next().is_some();
        let end: Option<Board> = has_end.then(|| replay.final_position(game).unwrap().clone());
        (seen, end)
    };
    assert_eq!(play(game), play(fixed), "{text}");
}

/// At each move: the points that are hidden or dimmed, and the markup if it `is_shown`.
fn sights(document: &Document, is_shown: bool) -> Vec<(Vec<Point>, Vec<Point>, String)> {
    let drawn = |markup: &Markup| {
        let labels = markup
            .labels()
            .map(|label| (label.point(), plain(label.text())));
        let (marks, territory) = (markup.marks(), markup.territory());
        format!(
            "{:?}",
            (
                Vec::from_iter(labels),
                Vec::from_iter(marks),
                Vec::from_iter(territory)
            )
        )
    };
    let (mut cursor, mut seen) = (Cursor::new(document).unwrap(), Vec::new());
    loop {
        if cursor.step().is_some() {
            let (markup, size) = (cursor.markup(), cursor.board().size());
            let hidden = size.points().filter(|&point| !markup.is_visible(point));
            let dimmed = size.points().filter(|&point| markup.is_dimmed(point));
            let drawn = if is_shown {
                drawn(&markup)
            } else {
                String::new()
            };
            seen.push((hidden.collect(), dimmed.collect(), drawn));
        }
        if !cursor.next_node() {
            return seen;
        }
    }
}
