//! Writes recovery's repairs into a damaged game's bytes, and changes no other.

use std::collections::VecDeque;
use std::ops::Range;

use memchr::memchr_iter;

use super::splice::Splice;
use super::tokens::Tokens;
use crate::charset::coding::Coding;
use crate::error::kind::ErrorKind;
use crate::lex::ahead::is_space;
use crate::lex::recover::{Lexer, Token};
use crate::value::Value;
use crate::value::event::Event;

/// A game that has the events of the damaged one, and no fault but the spelling of its names.
pub(super) struct Repaired {
    pub(super) bytes: Vec<u8>,
    pub(super) has_odd_names: bool,
}

pub(super) fn repair(game: &[u8], coding: Coding) -> Repaired {
    let mut copier = Copier {
        game,
        copied: 0,
        skipped: VecDeque::new(),
        out: Vec::with_capacity(game.len() + 1),
    };
    let mut has_odd_names = false;
    let mut lexer = Lexer::of_game(game, coding);
    while lexer.step(&mut |token, span| match token {
        Token::Event(event) => copier.event(event, span),
        Token::Fault(ErrorKind::LongName | ErrorKind::IrregularName) => has_odd_names = true,
        Token::Fault(
            ErrorKind::UnexpectedText | ErrorKind::MissingValue | ErrorKind::UnclosedValue,
        ) => {
            let len = game[span.clone()].trim_ascii_end().len();
            copier.skipped.push_back(span.start..span.start + len);
        }
        Token::Fault(_) => {}
    }) {}
    copier.space_up_to(game.len());
    let is_changed = copier.out != game;
    let tight = (has_odd_names && is_changed).then(|| tighten_odd_names(&copier.out, coding));
    Repaired {
        bytes: tight.flatten().unwrap_or(copier.out),
        has_odd_names,
    }
}

/// Whether the event is a name that only recovery accepts, such as `PlayerBlack` or `b`.
pub(super) fn is_odd_name(event: Event<'_>) -> bool {
    matches!(event, Event::Property(name) if !name.raw().iter().all(u8::is_ascii_uppercase))
}

/// In `C[a [b] Name[c]`, recovery takes `Name` for a word of the comment. This drops the white space
/// around such a name, if a text has any.
pub(super) fn tighten_odd_names(text: &[u8], coding: Coding) -> Option<Vec<u8>> {
    let mut tight = Splice::new(text);
    let (mut last, mut is_open) = (0..0, false);
    for (event, span) in Tokens::new(text, coding) {
        let space = last.end..span.start;
        let is_odd = is_odd_name(event);
        let is_direct = text[space.clone()].iter().all(|&byte| is_space(byte));
        let follows_odd_name = is_open && !text[last].starts_with(b"[");
        if ((is_open && is_odd) || follows_odd_name) && is_direct {
            tight.replace(space);
        }
        is_open = match event {
            Event::Value(value) => {
                let count = |bracket| memchr_iter(bracket, value.raw()).count();
                count(b'[') > count(b']')
            }
            _ => is_open && is_odd && is_direct,
        };
        last = span;
    }
    tight.finish()
}

struct Copier<'a> {
    game: &'a [u8],
    copied: usize,
    /// The text that recovery skips, from `copied` on. A `(` is reported after what follows it.
    skipped: VecDeque<Range<usize>>,
    out: Vec<u8>,
}

impl Copier<'_> {
    fn event(&mut self, event: Event<'_>, span: Range<usize>) {
        // A `)` that is added goes before the last line end, where the game would have had it.
        if !span.is_empty() || event != Event::EndVariation {
            self.space_up_to(span.start);
            self.copied = span.end;
        }
        match event {
            Event::StartVariation => self.out.push(b'('),
            Event::Node => self.out.push(b';'),
            Event::Property(name) => self.out.extend_from_slice(name.raw()),
            Event::Value(value) => self.value(value),
            Event::EndVariation => self.out.push(b')'),
        }
    }

    fn value(&mut self, value: Value<'_>) {
        let mut rest = value.raw();
        self.out.push(b'[');
        while let Some(stray) = value.coding().pairs().find_unescaped(b']', rest) {
            self.out.extend_from_slice(&rest[..stray]);
            self.out.extend_from_slice(b"\\]");
            rest = &rest[stray + 1..];
        }
        self.out.extend_from_slice(rest);
        self.out.push(b']');
    }

    /// Copies the white space between events. All else there is skipped text, or parentheses that
    /// hold no node.
    fn space_up_to(&mut self, end: usize) {
        while self.copied < end {
            if let Some(skipped) = self.skipped.front().filter(|it| it.start <= self.copied) {
                self.copied = self.copied.max(skipped.end);
                self.skipped.pop_front();
                continue;
            }
            let (space, len) = match self.game[self.copied..] {
                [b'\\', b'r', ..] => (Some(b'\r'), 2),
                [b'\\', b'n', ..] => (Some(b'\n'), 2),
                [b'\\', b't', ..] => (Some(b'\t'), 2),
                _ => (
                    Some(self.game[self.copied]).filter(|&byte| is_space(byte)),
                    1,
                ),
            };
            self.out.extend(space);
            self.copied += len;
        }
    }
}
