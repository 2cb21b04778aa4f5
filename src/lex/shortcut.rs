//! The events of a game that is known to be grammatical. This is the hot loop.

use std::ops::Range;

use super::find_close;
use crate::text::Coding;
use crate::{Event, Ident, Value};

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
        let start = match &self.game[..self.at] {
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
        let rest = &self.game[open..];
        // Most values are a point. A branch on that is predicted, so the next event need not wait
        // for a search to say where it starts.
        let raw = if let [_, first, second, b']', ..] = *rest
            && first != b']'
            && second != b'\\'
        {
            self.at = open + 4;
            &rest[1..3]
        } else {
            let text = &rest[1..];
            let raw = text.get(..value_len(text)).unwrap_or(text);
            self.at = self.game.len().min(open + raw.len() + 2);
            raw
        };
        Value::new(raw, self.coding)
    }

    /// Lexes the name that starts at `start`.
    #[inline(always)]
    fn name(&mut self, start: usize) -> Ident<'a> {
        let rest = &self.game[start..];
        let name = match rest {
            [_, b'[', ..] => &rest[..1],
            [_, b'A'..=b'Z', b'[', ..] => &rest[..2],
            _ => unusual_name(rest),
        };
        self.at = start + name.len();
        Ident::from_parts(name, false)
    }
}

impl<'a> Iterator for Shortcut<'a> {
    type Item = Event<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'a>> {
        let mut at = self.at;
        loop {
            let byte = *self.game.get(at)?;
            if byte >= b'A' {
                return Some(if byte == b'[' {
                    Event::Value(self.value(at))
                } else {
                    Event::Property(self.name(at))
                });
            }
            at += 1;
            if byte >= b';' {
                self.at = at;
                return Some(Event::Node);
            }
            if byte >= b'(' {
                self.at = at;
                return Some(if byte == b'(' {
                    self.depth += 1;
                    Event::StartVariation
                } else {
                    self.depth = self.depth.wrapping_sub(1);
                    Event::EndVariation
                });
            }
        }
    }

    /// Takes a node that starts with a move in one go, which pulling events one by one cannot.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Event<'a>) -> B>(mut self, mut state: B, mut f: F) -> B {
        loop {
            while let Some(node @ &[b';', b'A'..=b'Z', b'[', b'a'..=b'z', b'a'..=b'z', b']', ..]) =
                self.game.get(self.at..)
            {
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

#[cold]
fn unusual_name(rest: &[u8]) -> &[u8] {
    &rest[..1 + rest[1..]
        .iter()
        .take_while(|byte| byte.is_ascii_uppercase())
        .count()]
}

/// Looks in the first two words before it pays for a call of `memchr`.
#[inline(always)]
fn value_len(text: &[u8]) -> usize {
    if let Some(words) = text.first_chunk::<16>() {
        const ONES: u128 = u128::from_le_bytes([1; 16]);
        let difference = u128::from_le_bytes(*words) ^ (ONES * u128::from(b']'));
        // The lowest bit set here marks the first zero byte; higher ones may be false.
        let zeros = difference.wrapping_sub(ONES) & !difference & (ONES << 7);
        let len = zeros.trailing_zeros() as usize / 8;
        if zeros != 0 && words[len.saturating_sub(1)] != b'\\' {
            return len;
        }
    }
    find_close(text).unwrap_or(text.len())
}
