//! Tells a file's format by its first bytes.

use super::format::Format;
use super::joined::{self, Notation};
use super::{charset, gib, line, ngf, ogs, ugf};

/// How many of a file's first bytes tell its format.
const START_LEN: usize = 4 << 10;

/// The same for JSON, whose first record may be longer, or damaged.
const JSON_START_LEN: usize = 64 << 10;

impl Format {
    /// The format that a file's first 4 KiB show, or for JSON its first 64 KiB. SGF is in none,
    /// even if it quotes a record, and so is JSON that holds no game of OGS.
    pub fn from_start(bytes: &[u8]) -> Option<Format> {
        let first = |len: usize| charset::without_utf16(&bytes[..bytes.len().min(len)]).0;
        let start = first(START_LEN);
        let before = before_sgf(&start);
        // A title or an upload in a record may have `(;` too.
        let opens_json = |(_, line): (usize, &[u8])| matches!(line, [b'{' | b'[', ..]);
        let may_be_json = || before.len() == start.len() || line::raw_lines(before).any(opens_json);
        let is_ogs = || may_be_json() && ogs::is_start(&first(JSON_START_LEN));
        of_lines(before).or_else(|| is_ogs().then_some(Format::Ogs))
    }
}

/// Which of the formats that are made of lines this is.
fn of_lines(start: &[u8]) -> Option<Format> {
    let shown = [
        gib::is_start(start).then_some(Format::Gib),
        ugf::is_start(start).then_some(Format::Ugf),
        ngf::is_start(start).then_some(Format::Ngf),
    ];
    // Files that were joined may show several.
    shown.into_iter().flatten().min_by_key(|&format| {
        let mut openings = joined::openings(start);
        openings.position(|(_, notation)| notation == Notation::Records(format))
    })
}

fn before_sgf(bytes: &[u8]) -> &[u8] {
    let opens_game =
        |&at: &usize| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";");
    &bytes[..(0..bytes.len()).find(opens_game).unwrap_or(bytes.len())]
}
