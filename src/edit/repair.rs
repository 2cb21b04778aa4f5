//! Writes recovery's repairs into a damaged game's bytes, and changes no other.

use std::collections::VecDeque;
use std::ops::Range;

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
    let mut lexer = Lexer::new(game, coding);
    while lexer.step(&mut |token, span| match token {
        Token::Event(event) => copier.event(event, span),
        Token::Fault(ErrorKind::LongName | ErrorKind::IrregularName) => has_odd_names = true,
        Token::Fault(
            ErrorKind::UnexpectedText | ErrorKind::MissingValue | ErrorKind::UnclosedValue,
        ) => copier.skipped.push_back(span),
        Token::Fault(_) => {}
    }) {}
    copier.space_up_to(game.len());
    Repaired {
        bytes: copier.out,
        has_odd_names,
    }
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
