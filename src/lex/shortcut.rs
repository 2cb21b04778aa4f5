//! The events of a game that is known to be grammatical. This is the hot loop.

use std::ops::Range;

use super::ahead::find_close;
use super::vector::find_bracket;
use crate::charset::coding::Coding;
use crate::value::Value;
use crate::value::event::{Event, Ident};

// Small letters and digits have this bit, and no bracket or backslash does.
const POINT_MASK: u32 = u32::from_le_bytes([0, 0x20, 0x20, 0xFF]);
const POINT: u32 = u32::from_le_bytes(*b"[pd]") & POINT_MASK;

/// Given anything but a grammatical game, it gives nonsense, but never panics.
///
/// An event changes as little state as it can, since the state is often in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut<'a> {
    game: &'a [u8],
    at: usize,
    /// The offset of the last value's `[`.
    value_start: usize,
    depth: usize,
    coding: Coding,
}

impl<'a> Shortcut<'a> {
    pub(crate) const EMPTY: Self = Self::new(&[], Coding::UTF_8);

    #[inline]
    pub(crate) const fn new(game: &'a [u8], coding: Coding) -> Self {
        Self {
            game,
            at: 0,
            value_start: 0,
            depth: 0,
            coding,
        }
    }

    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The last event's span, worked out from its last byte.
    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        let start = match self.game.get(..self.at).unwrap_or(self.game) {
            [.., b']'] => self.value_start,
            [before @ .., b';' | b'(' | b')'] => before.len(),
            read => read
                .iter()
                .rposition(|byte| !byte.is_ascii_uppercase())
                .map_or(0, |at| at + 1),
        };
        start..self.at
    }

    /// Moves to just before the `)` of the current variation.
    pub(crate) fn skip_variation(&mut self) {
        let (mut ahead, depth) = (*self, self.depth);
        while ahead.next().is_some() && ahead.depth >= depth {
            *self = ahead;
        }
    }

    /// Moves to just after the game's last `)`.
    #[inline]
    pub(crate) fn skip_game(&mut self) {
        (self.at, self.depth) = (self.game.len(), 0);
    }

    /// Lexes the value whose `[` is at `open`.
    #[inline(always)]
    fn value(&mut self, open: usize) -> Value<'a> {
        self.value_start = open;
        // Most values are a point. A branch on that is predicted, so the next event need not wait
        // for a search to say where it starts.
        if let Some(point) = self.game[open..].first_chunk()
            && u32::from_le_bytes(*point) & POINT_MASK == POINT
        {
            self.at = open + 4;
            return Value::new(&point[1..3], self.coding);
        }
        cold_path();
        let raw = any_value(self.game, open);
        self.at = open + raw.len() + 2;
        Value::new(raw, self.coding)
    }

    /// Lexes the name that starts at `start`.
    #[inline(always)]
    fn name(&mut self, start: usize) -> Ident<'a> {
        let name = match self.game[start..].first_chunk() {
            Some(bytes @ [_, b'[', _]) => &bytes[..1],
            Some(bytes @ [_, b'A'..=b'Z', b'[']) => {
                cold_path();
                &bytes[..2]
            }
            _ => any_name(self.game, start),
        };
        self.at = start + name.len();
        Ident::from_parts(name, false)
    }

    /// The next bytes, if they are a node that starts like `;B[pd]`.
    #[inline(always)]
    fn move_node(&self) -> Option<&'a [u8]> {
        // The top three bits tell a capital and a small letter from all else that can stand there.
        const MASK: u64 = u64::from_le_bytes([0xFF, 0xE0, 0xFF, 0xE0, 0xE0, 0xFF, 0, 0]);
        const MOVE: u64 = u64::from_le_bytes(*b";B[pd]  ") & MASK;
        let bytes = self.game.get(self.at..self.at.wrapping_add(8))?;
        (u64::from_le_bytes(*bytes.first_chunk()?) & MASK == MOVE).then_some(bytes)
    }
}

impl<'a> Iterator for Shortcut<'a> {
    type Item = Event<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'a>> {
        let mut at = self.at;
        let mut byte = *self.game.get(at)?;
        loop {
            // Outside values there are only capitals, `[`, `;`, parentheses and white space.
            if byte >= b'A' {
                return Some(if byte == b'[' {
                    Event::Value(self.value(at))
                } else {
                    Event::Property(self.name(at))
                });
            }
            at += 1;
            self.at = at;
            if byte >= b';' {
                return Some(Event::Node);
            }
            if byte == b')' {
                self.depth = self.depth.wrapping_sub(1);
                return Some(Event::EndVariation);
            }
            if byte == b'(' {
                self.depth += 1;
                return Some(Event::StartVariation);
            }
            // White space. Without the hint, the compiler lays this out as the hot loop.
            cold_path();
            byte = *self.game.get(at)?;
        }
    }

    /// Takes a node that starts with a move in one go, which pulling events one by one cannot.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Event<'a>) -> B>(mut self, mut state: B, mut f: F) -> B {
        loop {
            while let Some(node) = self.move_node() {
                state = f(state, Event::Node);
                state = f(
                    state,
                    Event::Property(Ident::from_parts(&node[1..2], false)),
                );
                state = f(state, Event::Value(Value::new(&node[3..5], self.coding)));
                self.at += 6;
            }
            match self.next() {
                Some(event) => state = f(state, event),
                None => return state,
            }
        }
    }
}

/// `std::hint::cold_path`, for the compilers that lack it.
#[cold]
#[inline(always)]
fn cold_path() {}

#[cold]
fn any_name(game: &[u8], start: usize) -> &[u8] {
    let len = 1 + game[start + 1..]
        .iter()
        .take_while(|byte| byte.is_ascii_uppercase())
        .count();
    &game[start..start + len]
}

/// Out of line, to keep the caller's loop small.
#[inline(never)]
fn any_value(game: &[u8], open: usize) -> &[u8] {
    let text = &game[open + 1..];
    &text[..value_len(text)]
}

/// Looks through the first bytes itself, before it pays for a call of `memchr`.
#[inline(always)]
fn value_len(text: &[u8]) -> usize {
    let near = text.first_chunk::<16>().and_then(|start| {
        let further = || Some(16 + find_bracket(text[16..].first_chunk::<64>()?)?);
        find_bracket(start).or_else(further)
    });
    match near {
        Some(len) if text[len.saturating_sub(1)] != b'\\' => len,
        _ => long_value_len(text),
    }
}

#[inline(never)]
fn long_value_len(text: &[u8]) -> usize {
    find_close(text).unwrap_or(text.len())
}
