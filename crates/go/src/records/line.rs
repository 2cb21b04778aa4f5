//! A record's lines, before and after they are decoded.

use std::ops::Range;

/// A line, or a field of one, without the white space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
}

impl Line<'_> {
    /// Other text from the same line.
    pub(super) fn with(self, text: &str) -> Line<'_> {
        Line {
            number: self.number,
            text: text.trim(),
        }
    }
}

/// Decoded lines. There is always at least one.
pub(super) trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}

impl<'a, I: Iterator<Item = Line<'a>> + Clone> Lines<'a> for I {}

pub(super) fn lines(text: &str, first: u64) -> impl Lines<'_> {
    // Ctrl-Z or NULs may end a file, and a BOM may start each of several that were joined.
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}';
    (first..)
        .zip(spans(text.as_bytes()))
        .map(move |(number, span)| Line {
            number,
            text: text[span].trim_matches(is_blank),
        })
}

/// Where each line starts, and its bytes without the white space around them or a BOM.
pub(super) fn raw_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    spans(bytes).map(|span| {
        let line = &bytes[span.clone()];
        let line = line.strip_prefix(BOM).unwrap_or(line);
        (span.start, line.trim_ascii())
    })
}

pub(super) const BOM: &[u8] = "\u{FEFF}".as_bytes();

pub(super) fn count_breaks(bytes: &[u8]) -> u64 {
    spans(bytes).skip(1).count() as u64
}

fn spans(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let len = bytes[start..]
            .iter()
            .position(|byte| b"\r\n".contains(byte));
        let end = len.map_or(bytes.len(), |len| start + len);
        next = match bytes[end..] {
            [] => None,
            // A CRLF file that Windows wrote again as text.
            [b'\r', b'\r', b'\n', ..] => Some(end + 3),
            [b'\r', b'\n', ..] => Some(end + 2),
            _ => Some(end + 1),
        };
        Some(start..end)
    })
}

/// Where each record but the first starts, given the line that opens one. That line may end
/// another, when the file before it had no last line break.
pub(super) fn later_starts(bytes: &[u8], opening: &str) -> Vec<usize> {
    let starts = spans(bytes)
        .filter_map(|span| Some(span.start + opening_at(bytes[span].trim_ascii_end(), opening)?));
    starts.skip(1).collect()
}

/// Where a record starts, if this line ends with the `opening` of one.
pub(super) fn opening_at(line: &[u8], opening: &str) -> Option<usize> {
    let (before, last) = line.split_at(line.len().checked_sub(opening.len())?);
    last.eq_ignore_ascii_case(opening.as_bytes())
        .then(|| before.strip_suffix(BOM).unwrap_or(before).len())
}
