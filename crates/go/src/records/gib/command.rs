//! The numbered lines of a game or a diagram.

use kifu::Color;

use crate::records::error::Error;
use crate::records::line::Line;
use crate::records::record::Record;
use crate::records::tree::Play;

/// A line's first word, and the rest if all of it is numbers.
pub(super) fn split_command(text: &str) -> (&str, Vec<i64>) {
    let mut words = text.split_whitespace();
    let command = words.next().unwrap_or_default();
    let numbers: Option<_> = words.map(|word| word.parse().ok()).collect();
    (command, numbers.unwrap_or_default())
}

/// `INI` has the number 1, so the first move has 2.
pub(super) fn move_number(number: i64) -> u32 {
    u32::try_from(number.saturating_sub(1)).unwrap_or(0)
}

/// The move that a line plays after the node `parent`, with its number.
pub(super) fn parse_move(
    line: Line<'_>,
    command: (&str, &[i64]),
    parent: usize,
    record: &Record,
) -> Result<Option<(u32, Play)>, Error> {
    let expected = |what| Err(Error::expected(line.number, what, line.text));
    let (number, color, point) = match command {
        ("STO", &[_, number, color @ (1 | 2), column, row]) => {
            let color = if color == 1 {
                Color::Black
            } else {
                Color::White
            };
            (number, color, Some(record.point(line, column, row)?))
        }
        ("STO", _) => return expected("a move such as STO 0 2 1 15 3"),
        ("SKI", &[_, number, ..]) => (number, record.to_play(parent), None),
        ("SKI", _) => return expected("a pass such as SKI 0 2"),
        _ => return Ok(None),
    };
    Ok(Some((move_number(number), Play { color, point })))
}
