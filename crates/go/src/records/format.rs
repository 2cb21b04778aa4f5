//! The formats, and how a file is known to be in one.

use std::path::Path;

use super::joined::{self, Notation};
use super::{charset, gib, ngf, ugf};

/// A Go server's own format for game records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tygem's and eweiqi's `.gib`.
    Gib,
    /// WBaduk's and Cyberoro's `.ngf`.
    Ngf,
    /// Pandanet's `.ugf` and `.ugi`.
    Ugf,
}

const ENDINGS: [(&str, Format); 4] = [
    ("gib", Format::Gib),
    ("ngf", Format::Ngf),
    ("ugf", Format::Ugf),
    ("ugi", Format::Ugf),
];

/// How many of a file's first bytes tell its format.
const START_LEN: usize = 4096;

impl Format {
    /// The format that a file's ending names, in upper or lower case.
    pub fn from_path(path: &Path) -> Option<Format> {
        let ending = path.extension()?;
        ENDINGS
            .into_iter()
            .find_map(|(known, format)| ending.eq_ignore_ascii_case(known).then_some(format))
    }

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
