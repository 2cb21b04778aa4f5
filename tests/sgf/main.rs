//! The library's tests, in one binary because linking is slow.

mod allocation;
mod cases;
mod charsets;
mod edit;
mod grammar;
mod limits;
mod manual;
mod mixed_charsets;
mod recovery;
mod stream;
mod tree;
mod values;
mod write;

use kifu::{Arena, Event, Game, Options};

const RECOVER: Options = Options::new().recover(true);

/// A game's tree as SGF with no white space, and with its text decoded and then escaped.
fn tidy(game: Game<'_>) -> String {
    let arena = Arena::new();
    let events = game
        .tree(&arena)
        .unwrap()
        .events()
        .map(|event| match event {
            Event::StartVariation => "(".into(),
            Event::Node => ";".into(),
            Event::Property(name) => name.to_string(),
            Event::Value(value) => format!(
                "[{}]",
                value.text().replace('\\', "\\\\").replace(']', "\\]")
            ),
            Event::EndVariation => ")".into(),
        });
    events.collect()
}

/// Every game that recovery finds, tidied.
fn recovered(input: impl AsRef<[u8]>) -> String {
    RECOVER
        .games(input.as_ref())
        .map(|game| tidy(game.unwrap()))
        .collect()
}

/// The codes of all repairs, in order.
fn repair_codes(input: impl AsRef<[u8]>) -> Vec<&'static str> {
    let arena = Arena::new();
    let mut games = RECOVER.games(input.as_ref());
    let mut repairs = Vec::new();
    for game in games.by_ref().map(Result::unwrap) {
        repairs.extend(game.repairs().chain(game.tree(&arena).unwrap().repairs()));
    }
    repairs
        .into_iter()
        .chain(games.trailing_repair())
        .map(|repair| repair.code())
        .collect()
}
