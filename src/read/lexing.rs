//! The events of a game that the shortcut cannot read.

use std::collections::VecDeque;
use std::ops::Range;

use super::game::Game;
use crate::error::Error;
use crate::lex::recover::{Lexer, Token};
use crate::value::event::Event;

/// The full lexer, pulled one event at a time, with the game's policy on faults.
#[derive(Clone)]
pub(super) struct Lexing<'a> {
    game: Game<'a>,
    /// `None` after an error.
    lexer: Option<Lexer<'a>>,
    queue: VecDeque<(Token<'a>, Range<usize>)>,
    pub(super) depth: usize,
    pub(super) span: Range<usize>,
}

impl<'a> Lexing<'a> {
    #[cold]
    pub(super) fn new(game: &Game<'a>) -> Box<Self> {
        let lexer = Some(Lexer::of_game(game.bytes(), game.coding()));
        Box::new(Self {
            game: *game,
            lexer,
            queue: VecDeque::new(),
            depth: 0,
            span: 0..0,
        })
    }

    fn peek(&mut self) -> Option<Token<'a>> {
        let recovers = self.game.recovers();
        while self.queue.is_empty()
            && self.lexer.as_mut()?.step(&mut |token, span| {
                if !recovers || matches!(token, Token::Event(_)) {
                    self.queue.push_back((token, span));
                }
            })
        {}
        self.queue.front().map(|(token, _)| *token)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn next(&mut self) -> Option<Result<Event<'a>, Error>> {
        self.peek();
        let (token, span) = self.queue.pop_front()?;
        self.span = span.clone();
        Some(match token {
            Token::Event(event) => {
                self.depth += usize::from(matches!(event, Event::StartVariation));
                self.depth -= usize::from(matches!(event, Event::EndVariation));
                Ok(event)
            }
            Token::Fault(kind) => {
                (self.lexer, self.depth) = (None, 0);
                self.queue.clear();
                Err(self.game.fail((kind, span)))
            }
        })
    }

    /// Skips up to an error, or to the event that would take the depth below `depth`.
    pub(super) fn skip_below(&mut self, depth: usize) {
        while let Some(Token::Event(event)) = self.peek() {
            if matches!(event, Event::EndVariation) && self.depth == depth {
                return;
            }
            self.next();
        }
    }
}
