//! The events of a game that is known to be grammatical. This is the hot loop.

use std::ops::Range;

use super::ahead::find_close;
use super::moves::{MOVE_LEN, take_moves};
use super::vector::block::{Classify, ShortMove};
use super::vector::find_bracket;
use crate::charset::coding::Coding;
use crate::value::Value;
use crate::value::event::{Event, Ident};

/// Given anything but a grammatical game, it gives nonsense, but never panics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut<'a> {
    game: &'a [u8],
    rest: &'a [u8],
    /// A node that starts with a move, as `;B[pd]`, is lexed in one step. These are its name and its
    /// value, until they have been given.
    move_name: Option<&'a [u8; 1]>,
    move_value: Option<&'a [u8; 2]>,
    /// How long `rest` was at the last value's `[`.
    at_value: usize,
    depth: usize,
    coding: Coding,
}

/// What is shown a main line, without its parentheses.
pub trait MainLineVisitor<'a> {
    /// Each of these stands for three events: a node, its first property and that one's first value.
    fn moves(&mut self, moves: &[ShortMove]);

    /// Any other node, property or value. It may belong to the node of the last move.
    fn event(&mut self, event: Event<'a>);
}

impl<'a> Shortcut<'a> {
    pub(crate) const EMPTY: Self = Self::new(&[], Coding::UTF_8);

    #[inline]
    pub(crate) const fn new(game: &'a [u8], coding: Coding) -> Self {
        Self {
            game,
            rest: game,
            move_name: None,
            move_value: None,
            at_value: 0,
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
        let end = self.game.len() - self.rest.len();
        let start = match &self.game[..end] {
            _ if self.move_name.is_some() => return end - 6..end - 5,
            _ if self.move_value.is_some() => return end - 5..end - 4,
            [.., b']'] => self.game.len() - self.at_value,
            [before @ .., b';' | b'(' | b')'] => before.len(),
            read => read
                .iter()
                .rposition(|byte| !byte.is_ascii_uppercase())
                .map_or(0, |at| at + 1),
        };
        start..end
    }

    /// Moves to just before the `)` of the current variation.
    #[inline]
    pub(crate) fn skip_variation(&mut self) {
        *self = self.at_end_of_variation();
    }

    fn at_end_of_variation(mut self) -> Self {
        let (mut ahead, depth) = (self, self.depth);
        while ahead.next().is_some() && ahead.depth >= depth {
            self = ahead;
        }
        self
    }

    /// Moves to just after the game's last `)`.
    #[inline]
    pub(crate) fn skip_game(&mut self) {
        (self.rest, self.move_name, self.move_value, self.depth) = (&[], None, None, 0);
    }

    /// Reads a game from its start to its first `)`.
    #[inline(always)]
    pub(crate) fn visit_main_line(
        mut self,
        classify: impl Classify,
        visitor: &mut impl MainLineVisitor<'a>,
    ) {
        let mut moves = [[0; 4]; 320];
        while let Some((&byte, rest)) = self.rest.split_first() {
            if byte > b';' {
                if byte != b'[' {
                    visitor.event(self.take_name());
                }
                while let [b'[', text @ ..] = self.rest {
                    visitor.event(self.take_value(text));
                }
            } else if byte == b';' {
                match take_moves(classify, &mut self.rest, &mut moves) {
                    0 => {
                        self.rest = rest;
                        visitor.event(Event::Node);
                    }
                    count => visitor.moves(&moves[..count]),
                }
            } else if byte == b')' {
                return;
            } else {
                self.rest = rest;
            }
        }
    }

    /// Takes the next bytes, if they are a node that starts with a move. Gives its name and value.
    #[inline(always)]
    fn take_move(&mut self) -> Option<(&'a [u8; 1], &'a [u8; 2])> {
        match self.rest.split_first_chunk::<MOVE_LEN>()? {
            // In a grammatical game, only a name of one letter can stand between `;` and `[`.
            ([b';', name, point @ ..], rest) if is_point(point) => {
                (self.rest, self.at_value) = (rest, rest.len() + point.len());
                let [_, value @ .., _] = point;
                Some((std::array::from_ref(name), value))
            }
            _ => None,
        }
    }

    /// Takes the value that `rest` starts with, and that has `text` after its `[`.
    #[inline(always)]
    fn take_value(&mut self, text: &'a [u8]) -> Event<'a> {
        self.at_value = self.rest.len();
        let raw;
        (raw, self.rest) = match self.rest.split_first_chunk() {
            // A branch on this is predicted, so the next event need not wait for a search.
            Some((point, rest)) if is_point(point) => (&point[1..3], rest),
            _ => any_value(text),
        };
        Event::Value(Value::new(raw, self.coding))
    }

    /// Takes the name that `rest` starts with.
    #[inline(always)]
    fn take_name(&mut self) -> Event<'a> {
        let name;
        (name, self.rest) = match self.rest {
            [_, b'[', _, ..] => self.rest.split_at(1),
            [_, b'A'..=b'Z', b'[', ..] => self.rest.split_at(2),
            _ => self.rest.split_at(any_name(self.rest).len()),
        };
        Event::Property(Ident::from_parts(name, false))
    }

    /// Takes the next event from `rest`.
    #[inline(always)]
    fn take_event(&mut self) -> Option<Event<'a>> {
        loop {
            // Outside values there are only capitals, `[`, `;`, parentheses and white space.
            let (&byte, rest) = self.rest.split_first()?;
            if byte == b';' {
                if let Some((name, value)) = self.take_move() {
                    (self.move_name, self.move_value) = (Some(name), Some(value));
                } else {
                    self.rest = rest;
                }
                return Some(Event::Node);
            } else if byte > b';' {
                return Some(if byte == b'[' {
                    self.take_value(rest)
                } else {
                    self.take_name()
                });
            }
            self.rest = rest;
            if byte == b')' {
                self.depth = self.depth.wrapping_sub(1);
                return Some(Event::EndVariation);
            } else if byte == b'(' {
                self.depth += 1;
                return Some(Event::StartVariation);
            } else if let [b'(', rest @ ..] = rest {
                // White space is nearly always one line break, before a variation or a name.
                (self.rest, self.depth) = (rest, self.depth + 1);
                return Some(Event::StartVariation);
            } else if let [b'A'..=b'Z', b'A'..=b'Z', b'[', ..] = rest {
                self.rest = &rest[2..];
                return Some(Event::Property(Ident::from_parts(&rest[..2], false)));
            }
            // Without the hint, the compiler lays white space out as the hot loop.
            cold_path();
            // A loop of its own keeps a count of the skipped bytes out of every other event.
            while let [0..b'(', rest @ ..] = self.rest {
                self.rest = rest;
            }
        }
    }
}

impl<'a> Iterator for Shortcut<'a> {
    type Item = Event<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'a>> {
        if let Some(value) = self.move_value {
            if let Some(name) = self.move_name {
                self.move_name = None;
                return Some(Event::Property(Ident::from_parts(name, false)));
            }
            self.move_value = None;
            return Some(Event::Value(Value::new(value, self.coding)));
        }
        self.take_event()
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Event<'a>) -> B>(self, state: B, f: F) -> B {
        self.fold_with(state, f, |state, _| (state, 0))
    }
}

impl<'a> Shortcut<'a> {
    /// Gives a move's three events in one go, which pulling them one by one cannot. After each
    /// move, `take_run` may take more moves off the front of the text, and tells their length.
    #[inline(always)]
    pub(crate) fn fold_with<B>(
        mut self,
        mut state: B,
        mut f: impl FnMut(B, Event<'a>) -> B,
        mut take_run: impl FnMut(B, &'a [u8]) -> (B, usize),
    ) -> B {
        if let Some(name) = self.move_name {
            state = f(state, Event::Property(Ident::from_parts(name, false)));
        }
        if let Some(value) = self.move_value {
            state = f(state, Event::Value(Value::new(value, self.coding)));
        }
        while let Some((&byte, rest)) = self.rest.split_first() {
            // Each kind of event has a call of its own, so that `f` is compiled for that kind.
            if byte == b'(' {
                self.rest = rest;
                state = f(state, Event::StartVariation);
            } else if byte == b')' {
                self.rest = rest;
                state = f(state, Event::EndVariation);
                continue;
            } else if byte < b';' {
                self.rest = rest;
                continue;
            } else if byte > b';' {
                if byte != b'[' {
                    state = f(state, self.take_name());
                }
                while let [b'[', text @ ..] = self.rest {
                    state = f(state, self.take_value(text));
                }
                continue;
            } else if { self }.take_move().is_none() {
                self.rest = rest;
                state = f(state, Event::Node);
            }
            loop {
                while let Some((name, value)) = self.take_move() {
                    state = f(state, Event::Node);
                    state = f(state, Event::Property(Ident::from_parts(name, false)));
                    state = f(state, Event::Value(Value::new(value, self.coding)));
                    let len;
                    (state, len) = take_run(state, self.rest);
                    self.rest = &self.rest[len..];
                }
                // Some servers start a line and a variation before every move.
                let [b'\n', b'(', rest @ ..] = self.rest else {
                    break;
                };
                self.rest = rest;
                state = f(state, Event::StartVariation);
            }
        }
        state
    }
}

/// Whether these are a value such as `[pd]`.
#[inline(always)]
fn is_point(bytes: &[u8; 4]) -> bool {
    // Small letters and digits have this bit, and no bracket or backslash does.
    const MASK: u32 = u32::from_le_bytes([0xFF, 0x20, 0x20, 0xFF]);
    u32::from_le_bytes(*bytes) & MASK == u32::from_le_bytes(*b"[pd]") & MASK
}

/// `std::hint::cold_path`, for the compilers that lack it.
#[cold]
#[inline(always)]
fn cold_path() {}

#[cold]
fn any_name(bytes: &[u8]) -> &[u8] {
    let later_letters = bytes[1..]
        .iter()
        .take_while(|byte| byte.is_ascii_uppercase());
    &bytes[..1 + later_letters.count()]
}

/// The text before a value's `]`, and what follows that. It looks through the first bytes itself,
/// before it pays for a call of `memchr`.
#[inline(always)]
pub(crate) fn any_value(text: &[u8]) -> (&[u8], &[u8]) {
    if let Some((start, further)) = text.split_first_chunk::<16>() {
        // Each `%` changes nothing, but shows the compiler that the offset is in bounds.
        if let Some(len) = find_bracket(start).map(|len| len % 16) {
            if !text[..len].ends_with(b"\\") {
                return (&text[..len], &text[len + 1..]);
            }
        } else if let Some(len) = further.first_chunk::<64>().and_then(find_bracket) {
            let len = 16 + len % 64;
            if text[len - 1] != b'\\' {
                return (&text[..len], &text[len + 1..]);
            }
        }
    }
    let raw = long_value(text);
    (raw, text.get(raw.len() + 1..).unwrap_or_default())
}

#[cold]
#[inline(never)]
fn long_value(text: &[u8]) -> &[u8] {
    &text[..find_close(text).unwrap_or(text.len())]
}
