//! Tells a file's format by its first bytes.

use super::format::Format;
use super::joined::{self, Notation};
use super::{charset, gib, ngf, ugf};

/// How many of a file's first bytes tell its format.
const START_LEN: usize = 4096;

impl Format {
    /// The format that a file's first 4 KiB show. SGF is in none, even if it quotes a record.
    pub fn from_start(bytes: &[u8]) -> Option<Format> {
        let (start, _) = charset::without_utf16(&bytes[..bytes.len().min(START_LEN)]);
        let start = before_sgf(&start);
        let is_shown = |format: &Format| match format {
            Format::Gib => gib::is_start(start),
            Format::Ugf => ugf::is_start(start),
            Format::Ngf => ngf::is_start(start),
        };
        let shown = [Format::Gib, Format::Ugf, Format::Ngf].into_iter();
        // Files that were joined may show several.
        shown.filter(is_shown).min_by_key(|&format| {
            let mut openings = joined::openings(start);
            openings.position(|(_, notation)| notation == Notation::Records(format))
        })
    }
}

fn before_sgf(bytes: &[u8]) -> &[u8] {
    let opens_game =
        |&at: &usize| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";");
    &bytes[..(0..bytes.len()).find(opens_game).unwrap_or(bytes.len())]
}
