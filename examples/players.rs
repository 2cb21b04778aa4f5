//! Lists who played each game: `cargo run --example players < examples/games.sgf`.
//!
//! It reads the root node and skips the rest, and holds one game at a time.

use std::error::Error;
use std::io::{self, Write};

use kifu::{Event, GameReader};

fn main() -> Result<(), Box<dyn Error>> {
    let mut stream = GameReader::new(io::stdin().lock());
    let mut out = io::stdout().lock();

    while let Some(game) = stream.next_game() {
        let game = game?;
        let (mut black, mut white) = ("?".into(), "?".into());
        let mut property = None;
        // The first two events open the game and its root.
        for event in game.events().skip(2) {
            match (event?, property) {
                (Event::Property(name), _) => property = Some(name),
                (Event::Value(value), Some(name)) if name == "PB" => black = value.simple_text(),
                (Event::Value(value), Some(name)) if name == "PW" => white = value.simple_text(),
                (Event::Value(_), _) => {}
                _ => break,
            }
        }
        // `{:?}` keeps a name's control characters from reaching the terminal.
        writeln!(out, "{}: {black:?} against {white:?}", game.number())?;
    }
    Ok(())
}
