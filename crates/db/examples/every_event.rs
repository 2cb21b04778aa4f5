//! Reads every event of one plain file with `GameReader` alone, with no scan around it.
//!
//! `benches/command.py` holds `kifu stats -j 1` against this, to show what the scan costs.

use std::error::Error;
use std::fs::File;

use kifu::{Event, GameReader};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("usage: every_event FILE")?;
    let mut stream = GameReader::new(File::open(path)?);
    // Each payload is used, so that the compiler cannot leave out any of the reading.
    let mut sum = 0;
    while let Some(game) = stream.next_game() {
        for event in game?.events() {
            sum += match event? {
                Event::StartVariation | Event::EndVariation => 1,
                Event::Node => 2,
                Event::Property(name) => usize::from(name.raw()[0]),
                Event::Value(value) => value.raw().len(),
            };
        }
    }
    println!("{sum}");
    Ok(())
}
