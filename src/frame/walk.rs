//! Finds a doubtful game's end by lexing it.
//!
//! A missing `)` makes the next game look like a variation. But FF\[4\] allows root properties only
//! in the root, and game information only once on any path. So an inner `(` starts a new game if
//! its first node
//!
//! - has a root property, or
//! - has game information and no move, while a node above it has game information too, or the game
//!   so far is empty or damaged.

use std::ops::Range;

use crate::charset::coding::Coding;
use crate::charset::pairs::Pairs;
use crate::error::kind::ErrorKind;
use crate::lex::ahead::{NodeContent, swallowed_start};
use crate::lex::recover::{Lexer, Token};
use crate::value::event::Event;

/// What ends a game before its last `)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StopAt {
    /// The start of the next game.
    NextGame,
    /// The first fault. This asks whether the game is grammatical.
    Fault,
}

/// Where a game ends, when it is lexed in one way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub(super) pairs: Pairs,
    pub(super) len: usize,
    pub(super) is_closed: bool,
    /// How many bytes all this depends on, which may be more than there are.
    pub(super) seen: usize,
}

/// Walks the game at the start of `bytes`.
pub(super) fn walk(bytes: &[u8], pairs: Pairs, stop_at: StopAt) -> Walk {
    let mut lexer = Lexer::new(bytes, Coding::stepping_over(pairs));
    let mut path = Path::default();
    let mut end = None;
    while end.is_none()
        && lexer.step(&mut |token, span| {
            if end.is_none() {
                end = match (stop_at, token) {
                    (StopAt::NextGame, _) => path.next_game(token, span, bytes.len()),
                    (StopAt::Fault, Token::Fault(_)) => Some(span.end),
                    (StopAt::Fault, Token::Event(_)) => None,
                };
            }
        })
    {}
    Walk {
        pairs,
        len: end.unwrap_or(lexer.offset()),
        is_closed: end.is_none(),
        seen: lexer.seen(),
    }
}

/// What is known of the game down to the current node.
#[derive(Default)]
struct Path {
    depth: usize,
    /// The depth of the outermost open variation that has game information.
    info_depth: Option<usize>,
    has_property: bool,
    /// Whether it has a fault other than the spellings of old programs.
    is_damaged: bool,
    /// The first node of a variation that has started, until its `Node` event.
    opening: Option<FirstNode>,
    first_node: Option<FirstNode>,
    /// The `(` and the depth of the first of the latest sibling variations that each have game
    /// information of their own, as the problems of a book do. Should the game never close, they
    /// were the games after it.
    own_info: Option<(usize, usize)>,
}

/// The first node after an inner `(`, while it is being read.
#[derive(Clone, Copy)]
struct FirstNode {
    paren: usize,
    content: NodeContent,
    /// Whether game information and no move is enough to start a game here.
    forbids_info: bool,
}

impl Path {
    /// Takes a token, and gives the game's length if it shows that the game has ended unclosed.
    fn next_game(&mut self, token: Token<'_>, span: Range<usize>, len: usize) -> Option<usize> {
        let end = match token {
            Token::Fault(ErrorKind::UnclosedGame) => self.end_first_node().or(Some(len)),
            Token::Fault(kind) => {
                use ErrorKind::{IrregularName, LongName, WrittenLineEnd};
                self.is_damaged |= !matches!(kind, IrregularName | LongName | WrittenLineEnd);
                None
            }
            Token::Event(event) => self.event(event, span),
        }?;
        Some(self.own_info.map_or(end, |(paren, _)| paren))
    }

    fn event(&mut self, event: Event<'_>, span: Range<usize>) -> Option<usize> {
        match event {
            Event::StartVariation => self.end_first_node().or_else(|| {
                self.depth += 1;
                self.start_variation(span);
                None
            }),
            Event::EndVariation => self.end_first_node().or_else(|| {
                self.depth -= 1;
                self.info_depth.take_if(|depth| *depth > self.depth);
                self.own_info.take_if(|(_, depth)| *depth > self.depth + 1);
                None
            }),
            Event::Node => self.end_first_node(),
            Event::Property(name) => {
                self.has_property = true;
                if NodeContent::of(name).has_game_info {
                    self.info_depth.get_or_insert(self.depth);
                }
                let node = self.first_node.as_mut()?;
                node.content.add(name);
                node.content.has_root_property.then_some(node.paren)
            }
            Event::Value(value) => {
                let start = swallowed_start(value.raw())?;
                let node = FirstNode {
                    paren: span.start + 1 + start.paren,
                    content: NodeContent::of(start.name),
                    forbids_info: true,
                };
                let earlier = self.end_first_node();
                self.first_node = Some(node);
                earlier.or(node.content.is_root_like().then_some(node.paren))
            }
        }
    }

    /// For a node after a variation, recovery has made the `(` up, and its span is empty.
    fn start_variation(&mut self, paren: Range<usize>) {
        self.opening = (self.depth > 1).then_some(FirstNode {
            paren: paren.start,
            content: NodeContent::default(),
            forbids_info: self.info_depth.is_some() || !self.has_property || self.is_damaged,
        });
    }

    /// Gives the node's `(` if it starts the next game.
    fn end_first_node(&mut self) -> Option<usize> {
        let node = std::mem::replace(&mut self.first_node, self.opening.take())?;
        match (node.content.is_header(), node.forbids_info) {
            (true, true) => return Some(node.paren),
            (true, false) => _ = self.own_info.get_or_insert((node.paren, self.depth)),
            (false, _) => _ = self.own_info.take_if(|(_, depth)| *depth == self.depth),
        }
        None
    }
}
