//! A record's list of moves.
//!
//! The moves are most of a record, and nearly all are three small numbers. A JSON parser takes
//! several times as long over those as [`Shortcut`] does, which leaves all else to the parser.

use std::fmt;

use memchr::memmem;
use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::json::{Field, Game};

/// `[x, y, milliseconds, colour, {...}]`, of which all but the first two may be missing.
pub(super) struct Move {
    pub(super) column: i32,
    pub(super) row: i32,
    pub(super) milliseconds: Option<u64>,
    /// If it is no move but a change to the board, its colour: 0 for none, 1 Black and 2 White.
    pub(super) edit: Option<u8>,
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        deserializer.deserialize_seq(MoveVisitor)
    }
}

struct MoveVisitor;

impl<'de> Visitor<'de> for MoveVisitor {
    type Value = Move;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a move such as [15, 3, 4596]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Move, A::Error> {
        let missing = |count| de::Error::invalid_length(count, &self);
        let column = items.next_element()?.ok_or_else(|| missing(0))?;
        let row = items.next_element()?.ok_or_else(|| missing(1))?;
        let time: Option<f64> = items.next_element()?.flatten();
        // An unknown time is -1.
        let time = time.filter(|time| (0.0..1e15).contains(time));
        let milliseconds = time.map(|time| time.round() as u64);
        let edit = match items.next_element()? {
            Some(color) => read_edit(color, items)?,
            None => None,
        };
        Ok(Move {
            column,
            row,
            milliseconds,
            edit,
        })
    }
}

/// Reads the items after a move's colour, which counts only in a change to the board.
fn read_edit<'de, A: SeqAccess<'de>>(
    color: Field<'_>,
    mut items: A,
) -> Result<Option<u8>, A::Error> {
    #[derive(Deserialize)]
    struct Extra {
        edited: bool,
    }

    let extra: Field<'_> = items.next_element()?.unwrap_or_default();
    while items.next_element::<IgnoredAny>()?.is_some() {}
    let is_edit =
        extra.json().contains("edited") && matches!(extra.parse(), Some(Extra { edited: true }));
    Ok(is_edit.then(|| color.parse().unwrap_or(0)))
}

/// A record whose first list by the name of `moves` has been read, and emptied.
pub(super) struct Shortcut {
    moves: Vec<Move>,
    rest: String,
    /// Where that list is in `rest`.
    at: usize,
}

impl Shortcut {
    /// Gives `None` if the list is damaged or has line breaks.
    pub(super) fn of(record: &str) -> Option<Shortcut> {
        const KEY: &[u8] = b"\"moves\":";
        let bytes = record.as_bytes();
        let list = after_space(&bytes[memmem::find(bytes, KEY)? + KEY.len()..]);
        let mut moves = Vec::with_capacity((list.len() / "[15,3,4596],".len()).min(512));
        let mut rest = list.strip_prefix(b"[")?;
        loop {
            let (played, after) = plain_move(rest).or_else(|| any_move(rest))?;
            moves.push(played);
            match after_comma(after) {
                Some(next) => rest = next,
                None => {
                    let end = bytes.len() - after.strip_prefix(b"]")?.len();
                    let at = bytes.len() - list.len();
                    let rest = [&record[..at], "[]", &record[end..]].concat();
                    return Some(Shortcut { moves, rest, at });
                }
            }
        }
    }

    /// The game and its moves, unless it is damaged or the list was not the game's own.
    pub(super) fn parse(&self) -> Option<(Game<'_>, &[Move])> {
        let game = Game::parse(&self.rest, 1).ok()?;
        let is_own = game.moves.json().as_ptr() == self.rest[self.at..].as_ptr();
        is_own.then_some((game, &self.moves))
    }
}

/// The move that these bytes start with, and the bytes after it.
#[cold]
fn any_move(bytes: &[u8]) -> Option<(Move, &[u8])> {
    let mut moves = serde_json::Deserializer::from_slice(bytes).into_iter();
    Some((moves.next()?.ok()?, &bytes[moves.byte_offset()..]))
}

/// The same, if it is as plain as `[15,3,4596]`.
#[inline(always)]
fn plain_move(bytes: &[u8]) -> Option<(Move, &[u8])> {
    let (column, rest) = digits(bytes.strip_prefix(b"[")?)?;
    let (row, rest) = digits(after_comma(rest)?)?;
    let (milliseconds, rest) = digits(after_comma(rest)?)?;
    let played = Move {
        column: column as i32,
        row: row as i32,
        milliseconds: Some(milliseconds),
        edit: None,
    };
    Some((played, rest.strip_prefix(b"]")?))
}

#[inline(always)]
fn after_comma(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_prefix(b",").map(after_space)
}

#[inline(always)]
fn after_space(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b" ").unwrap_or(bytes)
}

/// Reads up to eight digits as one word, since a processor cannot predict where a number ends.
#[inline(always)]
fn digits(bytes: &[u8]) -> Option<(u64, &[u8])> {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    let word = u64::from_le_bytes(*bytes.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    // Digits are 0 to 9 here. Only those have no high bits, both before and after 6 is added.
    let others = (word | word.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xF0);
    let count = others.trailing_zeros() / 8;
    // JSON has no number such as 07.
    if (count == 0) | ((count > 1) & (bytes[0] == b'0')) {
        return None;
    }
    // Neighbours are joined three times over: into numbers of two digits, of four and of eight.
    let ones = word << (64 - 8 * count);
    let twos = (ones * 10 + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    let number = (fours & 0xFFFF) * 10_000 + (fours >> 32);
    Some((number, &bytes[count as usize..]))
}
