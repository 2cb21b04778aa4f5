//! Finds a doubtful game's end by lexing it.
//!
//! A missing `)` makes the next game look like a variation. But FF\[4\] allows root properties only
//! in the root, and game information only once on any path. So an inner `(` starts a new game if
//! its first node
//!
//! - has a root property, or
//! - has game information and no move, while a node above it has game information too, or the game
//!   so far is empty or damaged.
//!
//! Programs break those rules, with `(;GN[Variation 1]` or a pasted `(;AP[CGoban:3]`. So below a
//! root that has `GM`, `FF` or `SZ`, a node must have one of these, or both players, to start a game
//! at once. Any other does so only if the game never closes.

use std::ops::Range;

use super::first_node;
use crate::charset::coding::Coding;
use crate::charset::pairs::Pairs;
use crate::error::kind::ErrorKind;
use crate::lex::ahead::{NodeContent, swallowed_starts};
use crate::lex::recover::{Lexer, Token};
use crate::value::event::Event;

/// How many games one value is searched for. Each of them may read to that value's end again.
const MAX_SWALLOWED: usize = 16;

/// How many siblings after a move may look like games, and how many bytes that takes. A book of
/// problems has no move above them, so more than both are the games after an unclosed one.
const MAX_SIBLINGS_AFTER_MOVE: usize = 32;
const MAX_BYTES_AFTER_MOVE: usize = 256 << 10;

/// What a game ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Its own `)`.
    Closed,
    /// The end of the input.
    Input,
    /// A `(` that starts as only a game may.
    NextGame,
    /// A `(` that would have started a variation, had the game closed.
    DoubtfulGame,
}

impl Ending {
    /// Whether the game was cut at a `(`.
    #[inline]
    pub(crate) fn is_cut(self) -> bool {
        matches!(self, Self::NextGame | Self::DoubtfulGame)
    }
}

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
    pub(super) ending: Ending,
    /// How many bytes were taken for this game before it proved to end. That is more than `len`
    /// if what passed for the problems of a book were games.
    pub(super) taken: usize,
    /// How many bytes all this depends on, which may be more than there are.
    pub(super) seen: usize,
}

impl Walk {
    pub(super) fn is_closed(&self) -> bool {
        self.ending == Ending::Closed
    }
}

/// Walks the game at the start of `bytes`.
pub(super) fn walk(bytes: &[u8], pairs: Pairs, stop_at: StopAt) -> Walk {
    let mut lexer = Lexer::new(bytes, Coding::stepping_over(pairs));
    let mut path = Path {
        bytes,
        pairs,
        ..Path::default()
    };
    let mut end = None;
    while end.is_none()
        && lexer.step(&mut |token, span| {
            if end.is_none() {
                end = match (stop_at, token) {
                    (StopAt::NextGame, _) => path.next_game(token, span),
                    (StopAt::Fault, Token::Fault(_)) => Some(span.end),
                    (StopAt::Fault, Token::Event(_)) => None,
                };
            }
        })
    {}
    let taken = end.unwrap_or(lexer.offset());
    let (len, ending) = match (end, path.first_doubt()) {
        (None, _) => (taken, Ending::Closed),
        (Some(_), Some(paren)) => (paren, Ending::DoubtfulGame),
        (Some(end), None) if end < bytes.len() => (end, Ending::NextGame),
        (Some(end), None) => (end, Ending::Input),
    };
    Walk {
        pairs,
        len,
        ending,
        taken,
        seen: lexer.seen(),
    }
}

/// What is known of the game down to the current node.
#[derive(Default)]
struct Path<'a> {
    bytes: &'a [u8],
    pairs: Pairs,
    depth: usize,
    /// The depth of the outermost open variation that has game information.
    info_depth: Option<usize>,
    /// The same for a move.
    move_depth: Option<usize>,
    has_property: bool,
    nodes: usize,
    root: NodeContent,
    /// Whether it has a fault other than the spellings of old programs.
    is_damaged: bool,
    /// The first node of a variation that has started, until its `Node` event.
    opening: Option<FirstNode>,
    first_node: Option<FirstNode>,
    /// The `(` and the depth of the first of the latest sibling variations that each have game
    /// information of their own, as the problems of a book do. Should the game never close, they
    /// were the games after it.
    own_info: Option<(usize, usize)>,
    /// The `(` of the first variation that starts as FF\[4\] allows only a root to, and was let pass.
    /// That too was a game, should this one never close.
    misplaced_root: Option<usize>,
    /// The depth of the latest variation of either kind, and how many have had it in a row.
    siblings: (usize, usize),
}

/// The first node after an inner `(`, while it is being read.
#[derive(Clone, Copy)]
struct FirstNode {
    paren: usize,
    content: NodeContent,
    /// Whether game information and no move is enough to start a game here.
    forbids_info: bool,
    /// Whether it starts a game at once only if it has `GM`, `FF`, `SZ` or both players.
    needs_format: bool,
}

impl FirstNode {
    fn may_start_game(&self, content: NodeContent) -> bool {
        !self.needs_format || content.has_format_or_players()
    }
}

impl Path<'_> {
    /// Where the game ends if it never closes.
    fn first_doubt(&self) -> Option<usize> {
        let own_info = self.own_info.map(|(paren, _)| paren);
        own_info.into_iter().chain(self.misplaced_root).min()
    }

    /// Takes a token, and gives the offset at which it shows that the game has ended unclosed.
    fn next_game(&mut self, token: Token<'_>, span: Range<usize>) -> Option<usize> {
        let len = self.bytes.len();
        match token {
            Token::Fault(ErrorKind::UnclosedGame) => self.end_first_node(len).or(Some(len)),
            // As Shift_JIS, no `]` of Latin-1 `C[cut(;PB[José])` ends a value.
            Token::Fault(ErrorKind::UnclosedValue) if self.pairs != Pairs::None => {
                self.is_damaged = true;
                self.value(&self.bytes[span.clone()], span.start)
            }
            Token::Fault(kind) => {
                self.is_damaged |= is_damage(kind, self.bytes, span);
                None
            }
            Token::Event(event) => self.event(event, span),
        }
    }

    fn event(&mut self, event: Event<'_>, span: Range<usize>) -> Option<usize> {
        match event {
            Event::StartVariation => self.end_first_node(span.start).or_else(|| {
                self.depth += 1;
                self.start_variation(span);
                None
            }),
            Event::EndVariation => self.end_first_node(span.start).or_else(|| {
                self.depth -= 1;
                self.info_depth.take_if(|depth| *depth > self.depth);
                self.move_depth.take_if(|depth| *depth > self.depth);
                self.own_info.take_if(|(_, depth)| *depth > self.depth + 1);
                if self.siblings.0 > self.depth + 1 {
                    self.siblings = (0, 0);
                }
                None
            }),
            Event::Node => {
                self.nodes += 1;
                self.end_first_node(span.start)
            }
            Event::Property(name) => {
                self.has_property = true;
                let content = NodeContent::of(name);
                if content.has_game_info {
                    self.info_depth.get_or_insert(self.depth);
                } else if content.has_move {
                    self.move_depth.get_or_insert(self.depth);
                }
                if self.nodes == 1 {
                    self.root.add(name);
                }
                let node = self.first_node.as_mut()?;
                node.content.add(name);
                let starts_game =
                    node.content.has_root_property && node.may_start_game(node.content);
                starts_game.then_some(node.paren)
            }
            Event::Value(value) => self.value(value.raw(), span.start + 1),
        }
    }

    /// Looks in the `text` of a value, at `offset`, for games that it took in by being cut short.
    fn value(&mut self, text: &[u8], offset: usize) -> Option<usize> {
        let mut starts = swallowed_starts(text);
        let last = starts.next()?;
        let node = FirstNode {
            paren: offset + last.paren,
            content: NodeContent::of(last.name),
            forbids_info: true,
            needs_format: false,
        };
        // As Shift_JIS, it takes in the whole of Latin-1 `(;PB[José])` too.
        let earlier = starts.take(MAX_SWALLOWED).map(|start| start.paren);
        let is_root =
            |&paren: &usize| first_node::in_any_charset(&text[paren..last.paren]).is_root_like();
        let whole = earlier.filter(is_root).last().map(|paren| offset + paren);
        let outer = self.end_first_node(whole.unwrap_or(node.paren));
        self.first_node = Some(node);
        outer
            .or(whole)
            .or(node.content.is_root_like().then_some(node.paren))
    }

    /// For a node after a variation, recovery has made the `(` up, and its span is empty.
    fn start_variation(&mut self, paren: Range<usize>) {
        let held = self.first_doubt().map_or(0, |first| paren.start - first);
        let is_collection = self.move_depth.is_some()
            && held > MAX_BYTES_AFTER_MOVE
            && self.siblings.1 >= MAX_SIBLINGS_AFTER_MOVE;
        self.opening = (self.depth > 1).then_some(FirstNode {
            paren: paren.start,
            content: NodeContent::default(),
            forbids_info: self.info_depth.is_some()
                || !self.has_property
                || self.is_damaged
                || is_collection,
            needs_format: self.root.has_format && !is_collection,
        });
    }

    /// Gives the node's `(` if it starts the next game. It has been read up to `end`.
    fn end_first_node(&mut self, end: usize) -> Option<usize> {
        let node = std::mem::replace(&mut self.first_node, self.opening.take())?;
        let bytes = self.bytes.get(node.paren..end).unwrap_or_default();
        let mut content = node.content;
        // In a damaged game, doubt goes to the cut.
        let is_settled = self.is_damaged && content.is_header();
        if !is_settled && first_node::may_be_misread(bytes, self.pairs) {
            content = first_node::in_any_charset(bytes);
        }
        if content.has_root_property || (content.is_header() && node.forbids_info) {
            if node.may_start_game(content) {
                return Some(node.paren);
            }
            self.misplaced_root.get_or_insert(node.paren);
        } else if content.is_header() {
            self.own_info.get_or_insert((node.paren, self.depth));
        } else {
            self.own_info.take_if(|(_, depth)| *depth == self.depth);
            return None;
        }
        let (depth, count) = self.siblings;
        self.siblings = (self.depth, if depth == self.depth { count + 1 } else { 1 });
        None
    }
}

/// Whether a fault is damage. The spellings of old programs are not, nor what may be the rest of a
/// value: byte by byte, Shift_JIS `GN[江戸]` has a `]` in its first character.
fn is_damage(kind: ErrorKind, bytes: &[u8], span: Range<usize>) -> bool {
    let may_be_half = |end: usize| matches!(bytes[..end].trim_ascii_end(), [.., 0x80..=0xFF, b']']);
    match kind {
        ErrorKind::IrregularName | ErrorKind::LongName | ErrorKind::WrittenLineEnd => false,
        ErrorKind::UnescapedBracket => !may_be_half(span.end),
        ErrorKind::UnexpectedText => !(may_be_half(span.start) && bytes[span].contains(&b']')),
        _ => true,
    }
}
