//! Removes every comment: `cargo run --example strip < examples/games.sgf`.
//!
//! Events go from the reader straight to the writer, with no tree between.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use kifu::{Event, GameReader, Writer};

fn main() -> Result<(), Box<dyn Error>> {
    let mut stream = GameReader::new(io::stdin().lock());
    let mut writer = Writer::new(BufWriter::new(io::stdout().lock()));

    while let Some(game) = stream.next_game() {
        let mut in_comment = false;
        for event in game?.events() {
            let event = event?;
            in_comment = match event {
                Event::Property(name) => name == "C",
                Event::Value(_) => in_comment,
                _ => false,
            };
            if !in_comment {
                writer.write_event(event)?;
            }
        }
    }
    Ok(writer.into_inner().flush()?)
}
