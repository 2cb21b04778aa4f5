//! The three ways to write a pattern: a diagram, an SGF position, and a list of moves.

mod coordinates;
mod diagram;
mod figure;
mod line;
pub(super) mod moves;
mod rows;
mod sgf;

use super::error::PatternError;
use super::query::Query;

/// Reads a file that holds a diagram or SGF.
pub(super) fn file(bytes: &[u8]) -> Result<Query, PatternError> {
    let converted = match bytes {
        [0xFF, 0xFE, rest @ ..] => Some(from_utf16(rest, u16::from_le_bytes)),
        [0xFE, 0xFF, rest @ ..] => Some(from_utf16(rest, u16::from_be_bytes)),
        _ => None,
    };
    let bytes = converted.as_ref().map_or(bytes, String::as_bytes);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // What `kifu show` prints starts with a file's name, which may be `(old) a.sgf`.
    let first_line = bytes
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let before_number = first_line
        .trim_ascii_end()
        .rsplitn(2, |&byte| byte == b' ')
        .last();
    let is_name =
        !first_line.contains(&b';') && before_number.is_some_and(|it| it.ends_with(b", game"));
    if bytes.trim_ascii_start().starts_with(b"(") && !is_name {
        sgf::read(bytes).map(Query::new)
    } else {
        // Only a title has any use for other characters than ASCII's, and it is not kept.
        diagram::read(&String::from_utf8_lossy(bytes))
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}
