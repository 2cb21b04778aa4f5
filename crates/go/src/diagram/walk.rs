//! Takes a cursor along a line of a game, and keeps what its nodes have said so far.

use std::iter::successors;

use kifu::{Color, Document, Event, Game, NodeId, NodeRef};

use super::drawing::Numbering;
use crate::board::Board;
use crate::board::color::color_name;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::check::dialect::Dialect;
use crate::error::Error;
use crate::play::cursor::Cursor;
use crate::play::nodes::{header, move_of};
use crate::property::effect::Effect;
use crate::property::markup::Markup;
use crate::property::restrictions::INHERITED;
use crate::replay::read_moves;
use crate::replay::step::Step;

/// The properties that draw on the board.
const MARKUP: [&str; 11] = [
    "AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW",
];

/// A cursor keeps some hundred bytes for each node that it has passed.
const MOST_NODES: usize = 2_000_000;

/// How many nodes are searched for the move that tells whose turn it is.
const NODES_AHEAD: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Played {
    pub(super) step: Step,
    pub(super) numbering: Numbering,
}

impl Played {
    /// Such as `Black 43`.
    pub(super) fn name(self) -> String {
        format!(
            "{} {}",
            color_name(self.step.color()),
            self.numbering.number
        )
    }
}

/// A game that can be drawn.
pub(super) struct DrawnGame {
    pub(super) document: Document,
    pub(super) size: Size,
    /// The moves of the main line.
    pub(super) moves: u32,
}

impl DrawnGame {
    /// Fails unless the main line has the move that is `needed`, or that is 0.
    pub(super) fn new(game: &Game<'_>, needed: u32) -> Result<DrawnGame, Error> {
        let mut nodes = (game.events().flatten()).filter(|event| matches!(event, Event::Node));
        if game.bytes().len() > MOST_NODES && nodes.nth(MOST_NODES).is_some() {
            return Err(Error::too_many_nodes(MOST_NODES));
        }
        let mut moves = Vec::new();
        let (size, moves) = (read_moves(game, &mut moves)?, moves.len() as u32);
        if needed > moves {
            return Err(Error::no_such_move(needed, moves));
        }
        let document = game.edit()?;
        Ok(DrawnGame {
            document,
            size,
            moves,
        })
    }

    /// A game with no move at all still has a figure whose `first` move is 1.
    pub(super) fn for_figures(game: &Game<'_>, first: u32) -> Result<DrawnGame, Error> {
        DrawnGame::new(game, if first > 1 { first } else { 0 })
    }

    pub(super) fn mover(&self, node: NodeRef<'_>) -> Option<Color> {
        move_of(&self.document, node.id()).map(|(color, _)| color)
    }

    /// A walk that stands before the root.
    pub(super) fn walk(&self) -> Walk<'_> {
        Walk {
            drawn: self,
            cursor: Cursor::new(&self.document).expect("the game has a board"),
            has_corners_in_view: Dialect::of(&header(&self.document)).has_corners_in_view(),
            bookmark: Bookmark {
                current: None,
                next: self.document.main_line().next(),
                next_number: None,
                inherited: Markup::new(self.size),
                marked: None,
                last: None,
                captures: [0; 2],
            },
        }
    }
}

/// A place between two nodes, from which a walk can go on.
#[derive(Clone)]
pub(super) struct Bookmark<'d> {
    current: Option<NodeId>,
    next: Option<NodeRef<'d>>,
    /// The number that an `MN` has given to the next move.
    next_number: Option<u32>,
    /// The latest `DD` and `VW`, which [`Cursor::markup`] would read again for every figure.
    inherited: Markup,
    /// The last node that has markup, from the last move's on.
    marked: Option<NodeRef<'d>>,
    last: Option<Played>,
    captures: [u32; 2],
}

impl<'d> Bookmark<'d> {
    /// The same place, but before a sibling of its next node.
    pub(super) fn before(&self, sibling: NodeRef<'d>) -> Bookmark<'d> {
        Bookmark {
            current: None,
            next: Some(sibling),
            marked: None,
            ..self.clone()
        }
    }

    pub(super) fn numbered_from_one(self) -> Bookmark<'d> {
        Bookmark {
            next_number: Some(1),
            ..self
        }
    }
}

/// It reads one node after another, and always goes on to the first child.
pub(super) struct Walk<'d> {
    pub(super) drawn: &'d DrawnGame,
    /// It need not stand where the bookmark is.
    cursor: Cursor<&'d Document>,
    has_corners_in_view: bool,
    /// Where the walk stands. Any other of the same game may be put here.
    pub(super) bookmark: Bookmark<'d>,
}

impl<'d> Walk<'d> {
    pub(super) fn next_node(&self) -> Option<NodeRef<'d>> {
        self.bookmark.next
    }

    pub(super) fn is_before_move(&self) -> bool {
        (self.next_node()).is_some_and(|node| self.drawn.mover(node).is_some())
    }

    pub(super) fn last(&self) -> Option<Played> {
        self.bookmark.last
    }

    /// The moves played so far.
    pub(super) fn count(&self) -> u32 {
        self.last().map_or(0, |last| last.numbering.count)
    }

    /// The stones that Black and White have taken.
    pub(super) fn captures(&self) -> [u32; 2] {
        self.bookmark.captures
    }

    /// The position after the nodes that have been read.
    pub(super) fn board(&mut self) -> Board {
        let Some(current) = self.bookmark.current else {
            return self.board_for_next_move();
        };
        self.cursor.go_to(current);
        self.cursor.board().clone()
    }

    /// The same with the next node's setup, if there is a next node.
    pub(super) fn board_for_next_move(&mut self) -> Board {
        let Some(next) = self.next_node() else {
            return self.board();
        };
        self.cursor.go_to(next.id());
        self.cursor.board_before_move()
    }

    /// Who makes the next move, if that is only a few nodes away.
    pub(super) fn next_mover(&self) -> Option<Color> {
        let mut ahead = successors(self.next_node(), NodeRef::first_child).take(NODES_AHEAD);
        ahead.find_map(|node| self.drawn.mover(node))
    }

    /// Who is to play, by the last node's `PL` or else by the move that follows.
    pub(super) fn turn(&mut self) -> Color {
        let current = self
            .bookmark
            .current
            .inspect(|&id| _ = self.cursor.go_to(id));
        let stated = current.and_then(|_| self.cursor.node().get("PL")?.color());
        (stated.or(self.next_mover())).unwrap_or(self.cursor.goban().turn())
    }

    /// The latest `DD` and `VW`.
    pub(super) fn inherited(&self) -> &Markup {
        &self.bookmark.inherited
    }

    /// That of the last move's node, or of the last node after it that has any.
    pub(super) fn markup(&self) -> Markup {
        let marked = self.bookmark.marked;
        marked.map_or_else(|| self.inherited().clone(), |node| self.markup_of(node))
    }

    /// What the node draws, with the walk's `DD` and `VW`.
    pub(super) fn markup_of(&self, node: NodeRef<'_>) -> Markup {
        let mut markup = self.inherited().clone();
        for (name, values) in node.properties() {
            if !INHERITED.iter().any(|&inherited| name == inherited) {
                values.for_each(|value| markup.add(&name.name_bytes(), value));
            }
        }
        markup
    }

    /// Whether the node's `VW` shows another part of the board than the walk's.
    pub(super) fn has_other_view(&self, node: NodeRef<'_>) -> bool {
        node.get("VW").is_some() && {
            let mut markup = self.inherited().clone();
            inherit(&mut markup, node, "VW", self.has_corners_in_view);
            markup != *self.inherited()
        }
    }

    /// Reads the next node, and gives its move.
    pub(super) fn read(&mut self) -> Option<Played> {
        let node = self.next_node()?;
        self.cursor.go_to(node.id());
        let at = &mut self.bookmark;
        (at.current, at.next) = (Some(node.id()), node.first_child());
        for name in INHERITED {
            inherit(&mut at.inherited, node, name, self.has_corners_in_view);
        }
        if let Some(number) = node.get("MN") {
            at.next_number = number.number().and_then(|number| number.try_into().ok());
        }
        let step = self.cursor.step();
        if step.is_some() || has_markup(node) {
            at.marked = Some(node);
        }
        let step = step?;
        let captures = &mut at.captures[usize::from(step.color() == Color::White)];
        *captures = captures.saturating_add(step.captures());
        let counted = (at.last).map_or(1, |last| last.numbering.number.saturating_add(1));
        let (count, number) = (step.number(), at.next_number.take().unwrap_or(counted));
        let numbering = Numbering { count, number };
        at.last = Some(Played { step, numbering });
        at.last
    }

    /// Reads up to the next move, and that too.
    pub(super) fn play(&mut self) -> Option<Played> {
        self.skip(0);
        self.read()
    }

    /// Reads so many moves, and the nodes up to the move after them.
    pub(super) fn skip(&mut self, moves: u32) {
        let last = self.count().saturating_add(moves);
        while self.next_node().is_some() && !(self.count() >= last && self.is_before_move()) {
            self.read();
        }
    }
}

fn inherit(markup: &mut Markup, node: NodeRef<'_>, name: &str, has_corners_in_view: bool) {
    markup.inherit(
        name,
        &Vec::from_iter(node.values(name)),
        has_corners_in_view,
    );
    markup.next_node();
}

pub(super) fn has_markup(node: NodeRef<'_>) -> bool {
    (node.properties()).any(|(name, _)| MARKUP.iter().any(|&markup| name == markup))
}

/// The values of `AB`, `AW` and `AE`, each with the stone that it puts down.
pub(super) fn setup_of(node: NodeRef<'_>) -> impl Iterator<Item = (Option<Color>, Rectangle)> {
    node.properties().flat_map(|(name, values)| {
        values.filter_map(move |value| match Effect::of(name) {
            Effect::SetUp(stone) => Some((stone, Rectangle::from_sgf(value.raw())?)),
            _ => None,
        })
    })
}

pub(super) fn has_setup(node: NodeRef<'_>) -> bool {
    setup_of(node).next().is_some()
}
