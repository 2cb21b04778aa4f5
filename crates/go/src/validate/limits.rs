//! The limits under which an input is validated.

use std::io::Read;

use kifu::{ErrorKind, Event, Game};

use super::diagnostic::Diagnostic;
use crate::check::finding::Severity;
use crate::text::grouped;

/// A fixer takes a few hundred bytes for each value of a node. A full board has 2,704 points.
const MOST_VALUES: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) bytes: u64,
    pub(super) games: u64,
    pub(super) diagnostics: usize,
}

impl Limits {
    pub(super) const DEFAULT: Limits = Limits {
        bytes: 16 << 20,
        games: 10_000,
        diagnostics: 1_000,
    };

    /// Reads all of an input, or one byte more than it may have.
    pub(super) fn read(&self, input: impl Read) -> Result<Vec<u8>, Diagnostic> {
        let (mut input, mut bytes) = (input.take(self.bytes.saturating_add(1)), Vec::new());
        let len = input.read_to_end(&mut bytes).map_err(|error| {
            let message = format!("cannot read the input: {error}");
            refusal(ErrorKind::Io.code(), message)
        })?;
        if len as u64 > self.bytes {
            let message = format!("the input may have {} bytes at most", grouped(self.bytes));
            return Err(refusal("input-too-large", message));
        }
        Ok(bytes)
    }

    pub(super) fn check_games(&self, games: u64) -> Result<(), Diagnostic> {
        if games <= self.games {
            return Ok(());
        }
        let (most, plural) = (grouped(self.games), if self.games == 1 { "" } else { "s" });
        let message = format!("the input may have {most} game{plural} at most");
        Err(refusal("too-many-games", message))
    }
}

pub(super) fn check_nodes(game: &Game<'_>) -> Result<(), Diagnostic> {
    if !has_larger_node(game, MOST_VALUES) {
        return Ok(());
    }
    let (most, start) = (grouped(MOST_VALUES as u64), game.position(0));
    let message = format!("a game that is mended may have {most} values in a node at most");
    Err(refusal("node-too-large", message).at(game.number(), start, start.offset()))
}

/// Whether a node of the game has more than so many values.
pub fn has_larger_node(game: &Game<'_>, most: usize) -> bool {
    let mut values = 0;
    // A value has at least its two brackets.
    game.bytes().len() > 2 * most
        && game.events().flatten().any(|event| {
            match event {
                Event::Node => values = 0,
                Event::Value(_) => values += 1,
                _ => {}
            }
            values > most
        })
}

fn refusal(code: &'static str, message: String) -> Diagnostic {
    Diagnostic::new(Severity::Error, code, message).lossy()
}
