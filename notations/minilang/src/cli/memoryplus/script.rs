//! Plays a script. Each line is answered as it arrives, so a program can play through a pipe.

use std::time::Duration;

use crate::cli::console::{Failure, Source, print};
use crate::memoryplus::{self, Game};

pub(super) fn run(source: Source<'_>, seed: u64) -> Result<(), Failure> {
    let mut input = source.open()?;
    // The clock stands still, so the output depends on the seed and the script alone.
    let mut game = Game::new(seed, || Duration::ZERO);
    let mut result = Ok(());
    let mut number = 0;
    loop {
        let mut bytes = Vec::new();
        let unreadable = |error| source.unreadable(&error);
        if input.read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
            return result;
        }
        let text = if number == 0 && matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            // UTF-16 cannot be cut at a byte, so it is read whole.
            input.read_to_end(&mut bytes).map_err(unreadable)?;
            crate::decode(&bytes).map_err(|error| source.reject(&error, ""))?
        } else {
            // A bad byte then spoils its own command and no other.
            String::from_utf8_lossy(&bytes)
        };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for line in text.split_terminator(['\n', '\r']) {
            number += 1;
            if line.trim().is_empty() {
                continue;
            }
            print(&format!("> {}\n", line.trim()))?;
            match memoryplus::parse(line).and_then(|command| game.run(command)) {
                Ok(outcome) => print(&format!("{outcome}\n"))?,
                Err(error) => result = Err(source.reject_at(number, &error, line)),
            }
            match game.grid().zip(game.tally()) {
                Some((grid, tally)) => print(&format!("{grid}{tally}\n\n"))?,
                None => print("\n")?,
            }
        }
    }
}
