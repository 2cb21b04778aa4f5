//! Finds a doubtful game's end by lexing it.
//!
//! A missing `)` makes the next game look like a variation, yet valid games do have variations
//! that begin with root properties. So each such `(` is noted. If the game closes they were
//! variations. If not, each one whose parent is still open starts a new game.

use std::ops::Range;

use crate::charset::{Pairs, Reading};
use crate::lex::{Lexer, Rootness, Token, swallowed_game};
use crate::text::Coding;
use crate::{ErrorKind, Event};

/// How far past the first noted `(` a game gets to close.
pub(super) const PATIENCE: usize = 8 << 20;

/// What a walk makes of damage that leaves a game grammatical.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    /// Cuts at a value that ends in the start of a game, and when patience runs out.
    Wary,
    /// Goes by the grammar alone, and stops at the first fault.
    Literal,
    /// As `Wary`, for bytes that may be games in several charsets. It is good only for its cuts.
    Mixed,
}

/// What a walk found.
#[derive(Debug)]
pub(super) struct Walk<'a> {
    /// The game, up to the first cut.
    pub(super) reading: Reading<'a>,
    /// The offsets where later games start, if this one did not close.
    pub(super) cuts: Vec<usize>,
    /// Whether any inner `(` looked like the start of a game, cut or not.
    pub(super) has_noted: bool,
    /// How far the walk went.
    pub(super) seen: usize,
    pub(super) ending: Ending,
    /// Whether more bytes could change any of this.
    pub(super) met_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Closed,
    /// The game has a fault, and no `)` of its own.
    Unclosed,
    /// The game is grammatical so far, and was cut on suspicion.
    Suspect,
}

/// An inner `(` that may start a game.
#[derive(Clone, Copy)]
struct Note {
    at: usize,
    parent_depth: usize,
    rootness: Rootness,
}

/// How much of each thing came before some place.
#[derive(Clone, Copy, Default)]
struct Tally {
    faults: usize,
    values: usize,
    texts: usize,
}

#[derive(Default)]
struct Walker<'a> {
    is_literal: bool,
    depth: usize,
    tally: Tally,
    texts: Vec<&'a [u8]>,
    /// Those whose parent is still open, in order.
    notes: Vec<Note>,
    strong_notes: usize,
    has_noted: bool,
    at_first_note: Tally,
    /// The `(` of the variation whose first node this is, and whether that node has begun.
    opening: Option<(usize, bool)>,
    /// Whether the last event ended what looks like a whole game.
    after_game: bool,
    swallowed: Option<usize>,
    stopped: bool,
}

/// Walks the game at the start of `bytes`.
pub(super) fn walk(bytes: &[u8], pairs: Pairs, stance: Stance) -> Walk<'_> {
    let mut lexer =
        Lexer::new(bytes, Coding::stepping_over(pairs)).mixing_charsets(stance == Stance::Mixed);
    let mut walker = Walker {
        is_literal: stance == Stance::Literal,
        ..Walker::default()
    };
    let ending = loop {
        let is_open = lexer.step(&mut |token, span| walker.take(token, span));
        if walker.stopped || (walker.depth > 0 && walker.is_out_of_patience(lexer.offset())) {
            break if walker.tally.faults == 0 {
                Ending::Suspect
            } else {
                Ending::Unclosed
            };
        }
        if !is_open {
            break Ending::Closed;
        }
    };

    let cuts: Vec<_> = walker
        .notes
        .iter()
        .map(|note| note.at)
        .chain(walker.swallowed)
        .collect();
    let tally = if walker.notes.is_empty() {
        walker.tally
    } else {
        walker.at_first_note
    };
    walker.texts.truncate(tally.texts);
    let reading = Reading {
        pairs,
        game: &bytes[..cuts.first().copied().unwrap_or(lexer.offset())],
        faults: tally.faults + usize::from(!cuts.is_empty()),
        values: tally.values,
        texts: walker.texts,
    };
    Walk {
        reading,
        has_noted: walker.has_noted || !cuts.is_empty(),
        cuts,
        seen: lexer.offset(),
        ending,
        met_end: lexer.met_end(),
    }
}

impl<'a> Walker<'a> {
    fn is_out_of_patience(&self, offset: usize) -> bool {
        self.strong_notes > 0 && !self.is_literal && offset - self.notes[0].at > PATIENCE
    }

    fn take(&mut self, token: Token<'a>, span: Range<usize>) {
        match token {
            _ if self.stopped => {}
            Token::Fault(kind) => {
                self.tally.faults += 1;
                // Text after a variation with `GM` in it is text between games. Going on would
                // let a `:)` in it close this one.
                let is_between_games = self.after_game
                    && !matches!(
                        kind,
                        ErrorKind::EmptyVariation
                            | ErrorKind::WrittenLineEnd
                            | ErrorKind::MissingSemicolon
                    );
                self.stopped =
                    self.is_literal || is_between_games || kind == ErrorKind::UnclosedGame;
            }
            Token::Event(Event::StartVariation) => {
                self.opening = (self.depth > 0 && !span.is_empty()).then_some((span.start, false));
                self.depth += 1;
                self.after_game = false;
            }
            Token::Event(Event::Node) => {
                self.opening = self
                    .opening
                    .filter(|(_, begun)| !begun)
                    .map(|(at, _)| (at, true));
            }
            Token::Event(Event::Property(name)) => {
                if let Some((at, _)) = self.opening {
                    self.note(at, Rootness::of(name));
                }
            }
            Token::Event(Event::Value(value)) => self.value(value.raw(), span.start + 1),
            Token::Event(Event::EndVariation) => self.end_variation(),
        }
    }

    fn note(&mut self, at: usize, rootness: Rootness) {
        let noted = self
            .notes
            .last()
            .filter(|note| note.at == at)
            .map(|note| note.rootness);
        if rootness <= noted.unwrap_or(Rootness::None) {
            return;
        }
        if noted.is_some() {
            self.notes.pop();
        } else if self.notes.is_empty() {
            self.at_first_note = self.tally;
        }
        self.notes.push(Note {
            at,
            parent_depth: self.depth - 1,
            rootness,
        });
        self.has_noted = true;
        self.strong_notes += usize::from(rootness == Rootness::Strong);
    }

    fn value(&mut self, mut raw: &'a [u8], offset: usize) {
        if !self.is_literal
            && let Some(at) = swallowed_game(raw)
        {
            self.swallowed = Some(offset + at);
            self.stopped = true;
            raw = &raw[..at];
        } else {
            self.tally.values += 1;
        }
        if !raw.is_ascii() {
            self.texts.push(raw);
            self.tally.texts += 1;
        }
    }

    fn end_variation(&mut self) {
        self.opening = None;
        self.depth -= 1;
        while let Some(note) = self.notes.pop_if(|note| note.parent_depth > self.depth) {
            self.strong_notes -= usize::from(note.rootness == Rootness::Strong);
        }
        let last = self.notes.last();
        self.after_game = last.is_some_and(|note| {
            note.parent_depth == self.depth && note.rootness == Rootness::Strong
        });
    }
}
