//! Finds where a file that was joined from several goes on in another format.
//!
//! A file need not end in a line break, so the next one may start in the middle of a line.

use super::format::Format;
use super::line::{self, BOM};
use super::{gib, ngf, ugf};

/// The notation of a stretch of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Records(Format),
    Sgf,
}

/// What a record's last line is, or ends with, if it is not a move.
const LAST_WORDS: [&[u8]; 6] = [
    br"\GE",
    br"\RE",
    b"[EndTxt]",
    b"[End]",
    b".EndText",
    b".EndFig",
];

/// The start and the notation of each stretch. The first starts at 0, and is in `expected` unless
/// it shows another notation from its first line on.
pub(super) fn stretches(bytes: &[u8], expected: Format) -> Vec<(usize, Notation)> {
    let mut stretches = vec![(0, Notation::Records(expected))];
    for (start, notation) in openings(bytes) {
        match &mut stretches[..] {
            [.., (_, current)] if *current == notation => {}
            [(_, first)] if is_blank(&bytes[..start]) => *first = notation,
            _ => stretches.push((start, notation)),
        }
    }
    stretches
}

/// The format of the first record that follows the `)` of a game of SGF, if any does.
pub fn format_after_sgf(bytes: &[u8]) -> Option<Format> {
    openings(bytes).find_map(|(start, notation)| match notation {
        Notation::Records(format) if bytes[..start].trim_ascii_end().ends_with(b")") => {
            Some(format)
        }
        _ => None,
    })
}

fn is_blank(bytes: &[u8]) -> bool {
    line::raw_lines(bytes).all(|(_, line)| line.is_empty())
}

/// Where a record or a game of SGF starts, in order.
pub(super) fn openings(bytes: &[u8]) -> impl Iterator<Item = (usize, Notation)> {
    let mut lines = line::raw_lines(bytes);
    let mut previous: &[u8] = b"";
    let found = std::iter::from_fn(move || {
        let (start, line) = lines.next()?;
        let mut following = lines.clone().map(|(_, line)| line);
        let is_ngf_title = ngf::follow_title(following.clone());
        if line.is_empty() {
            return Some([
                None,
                is_ngf_title.then_some((start, Notation::Records(Format::Ngf))),
            ]);
        }
        let next = following.find(|line| !line.is_empty()).unwrap_or_default();
        let record = if is_ngf_title {
            Some((last_line_len(line).unwrap_or(0), Format::Ngf))
        } else if next.starts_with(br"\[") {
            line::opening_at(line, gib::OPENING).map(|at| (at, Format::Gib))
        } else {
            let at = line::opening_at(line, ugf::OPENING).filter(|_| next.contains(&b'='));
            at.map(|at| (at, Format::Ugf))
        };
        let before_record = &line[..record.map_or(line.len(), |(at, _)| at)];
        let rest = &bytes[start..];
        let rest = rest.strip_prefix(BOM).unwrap_or(rest).trim_ascii_start();
        let game = game_at(before_record, rest, previous);
        previous = line;
        // White space or a BOM before a line's text goes with that text.
        let in_file = |at| {
            if at == 0 {
                start
            } else {
                bytes.len() - rest.len() + at
            }
        };
        Some([
            game.map(|at| (in_file(at), Notation::Sgf)),
            record.map(|(at, format)| (in_file(at), Notation::Records(format))),
        ])
    });
    found.flatten().flatten()
}

/// Where in a line a game of SGF starts. `rest` is the file from that line on.
///
/// A comment may quote moves, as in `try (;B[dd];W[cc])`, so a game that starts with stones counts
/// only after a record's last line. No game starts in a field, as in `Comment=(;GM[1])`.
fn game_at(line: &[u8], rest: &[u8], previous: &[u8]) -> Option<usize> {
    let mut before_field = line.iter().take_while(|&&byte| byte != b'=').enumerate();
    let (at, name) = before_field.find_map(|(at, &byte)| {
        let name = (byte == b'(').then(|| first_property(&rest[at + 1..]));
        Some((at, name??))
    })?;
    let before = line[..at].strip_suffix(BOM).unwrap_or(&line[..at]);
    let last = if before.is_empty() {
        previous
    } else {
        before.trim_ascii_end()
    };
    let has_stones = matches!(name, b"B" | b"W" | b"AB" | b"AW");
    (!has_stones || last_line_len(last) == Some(last.len())).then_some(before.len())
}

/// The name in `;GM[`. It is empty for a root that has no property.
fn first_property(tree: &[u8]) -> Option<&[u8]> {
    let node = tree
        .trim_ascii_start()
        .strip_prefix(b";")?
        .trim_ascii_start();
    let len = node
        .iter()
        .take_while(|it| it.is_ascii_alphabetic())
        .count();
    let (name, after) = node.split_at(len);
    match (name, after.trim_ascii_start()) {
        ([], [b';' | b'(', ..]) | ([_, ..], [b'[', ..]) => Some(name),
        _ => None,
    }
}

/// How much of this line can be the last line of a file.
fn last_line_len(line: &[u8]) -> Option<usize> {
    let end_of = |word: &[u8]| {
        let at = line.windows(word.len()).rposition(|part| part == word)?;
        Some(at + word.len())
    };
    let end_of_game = || {
        let value = end_of(b"])").unwrap_or(0);
        let closing = line[value..].iter().take_while(|&&byte| byte == b')');
        Some(value + closing.count()).filter(|&end| end > 0)
    };
    (LAST_WORDS.into_iter().find_map(end_of))
        .or_else(|| ngf::move_len(line))
        .or_else(|| ugf::move_len(line))
        .or_else(end_of_game)
}
