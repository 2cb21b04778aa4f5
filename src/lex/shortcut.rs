//! The events of a game that is known to be grammatical. This is the hot loop.

use super::find_close;
use crate::text::Coding;
use crate::{Event, Ident, Value};

/// Given anything but a grammatical game, it gives nonsense, but never panics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut<'a> {
    rest: &'a [u8],
    /// The length that `rest` had at the start of the last event.
    before: usize,
    depth: usize,
    coding: Coding,
}

impl<'a> Shortcut<'a> {
    #[inline]
    pub(crate) fn new(game: &'a [u8], coding: Coding) -> Self {
        Self {
            rest: game,
            before: game.len(),
            depth: 0,
            coding,
        }
    }

    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// How many bytes of the game were left before and after the last event.
    #[inline]
    pub(crate) fn left(&self) -> (usize, usize) {
        (self.before, self.rest.len())
    }

    /// Moves to just before the `)` of the current variation.
    pub(crate) fn skip_variation(&mut self) {
        let mut ahead = *self;
        let mut rest = self.rest;
        while ahead.next().is_some() && ahead.depth >= self.depth {
            rest = ahead.rest;
        }
        self.before = rest.len();
        self.rest = rest;
    }
}

impl<'a> Iterator for Shortcut<'a> {
    type Item = Event<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'a>> {
        let mut bytes = self.rest;
        loop {
            let (&first, after) = bytes.split_first()?;
            let (event, rest) = if first == b'[' {
                let (raw, rest) = split_value(after);
                (Event::Value(Value::new(raw, self.coding)), rest)
            } else if first >= b'A' {
                let (name, rest) = split_name(bytes);
                (Event::Property(Ident::upper_case(name)), rest)
            } else if first == b';' {
                (Event::Node, after)
            } else if first == b'(' {
                self.depth += 1;
                (Event::StartVariation, after)
            } else if first == b')' {
                self.depth = self.depth.wrapping_sub(1);
                (Event::EndVariation, after)
            } else {
                bytes = after;
                continue;
            };
            self.before = bytes.len();
            self.rest = rest;
            return Some(event);
        }
    }
}

#[inline(always)]
fn split_name(bytes: &[u8]) -> (&[u8], &[u8]) {
    match bytes {
        [_, b'[', ..] => bytes.split_at(1),
        [_, b'A'..=b'Z', b'[', ..] => bytes.split_at(2),
        _ => bytes.split_at(
            1 + bytes[1..]
                .iter()
                .take_while(|b| b.is_ascii_uppercase())
                .count(),
        ),
    }
}

/// Splits what follows a `[` into the value and what follows its `]`.
#[inline(always)]
fn split_value(bytes: &[u8]) -> (&[u8], &[u8]) {
    // Most values are a point. A branch on that is predicted, so the next event need not wait
    // for a search to say where it starts.
    if let [first, second, b']', rest @ ..] = bytes
        && *first != b']'
        && *second != b'\\'
    {
        return (&bytes[..2], rest);
    }
    match bytes.split_at_checked(value_len(bytes)) {
        Some((raw, [_, rest @ ..])) => (raw, rest),
        _ => (bytes, &[]),
    }
}

/// Looks in the first two words before it pays for a call of `memchr`.
#[inline]
fn value_len(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    for (index, word) in bytes.as_chunks::<8>().0.iter().take(2).enumerate() {
        let difference = u64::from_le_bytes(*word) ^ (ONES * u64::from(b']'));
        // The lowest bit set here marks the first zero byte; higher ones may be false.
        let zeros = difference.wrapping_sub(ONES) & !difference & (ONES << 7);
        if zeros != 0 {
            let len = index * 8 + zeros.trailing_zeros() as usize / 8;
            if bytes.get(len.wrapping_sub(1)) == Some(&b'\\') {
                break;
            }
            return len;
        }
    }
    find_close(bytes).unwrap_or(bytes.len())
}
