//! Takes a cursor along the main line, and notes what its nodes say about each move.

use std::mem::take;

use kifu::{Color, Document, Event, Game, NodeRef};

use super::drawing::Numbering;
use crate::board::Board;
use crate::board::rectangle::Rectangle;
use crate::error::Error;
use crate::play::cursor::Cursor;
use crate::play::goban::bounded_copy;
use crate::property::effect::Effect;
use crate::property::markup::Markup;
use crate::replay::step::Step;
use crate::replay::{Replay, moves};

/// The properties that draw on their own node's board.
const MARKUP: [&str; 10] = ["AR", "CR", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW"];

/// A cursor keeps some hundred bytes for each node that it has passed.
const MOST_NODES: usize = 2_000_000;

/// The values of `AB`, `AW` and `AE` in order, each with the stone that it puts down.
pub(super) type Setup = Vec<(Option<Color>, Rectangle)>;

/// A move, and what was set up since the move before.
pub(super) struct Played {
    pub(super) step: Step,
    pub(super) numbering: Numbering,
    pub(super) setup: Setup,
}

/// A game that can be drawn.
#[derive(Clone, Debug)]
pub(super) struct DrawnGame {
    document: Document,
    /// The position before the first move, which no node has if that move's node implies a handicap.
    pub(super) start: Board,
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
        let moves = moves(game)?.count() as u32;
        if needed > moves {
            return Err(Error::no_such_move(needed, moves));
        }
        Ok(DrawnGame {
            document: game.edit()?,
            start: Replay::new().position(game, 0)?.clone(),
            moves,
        })
    }

    /// A game with no move at all still has a figure whose `first` move is 1.
    pub(super) fn for_figures(game: &Game<'_>, first: u32) -> Result<DrawnGame, Error> {
        DrawnGame::new(game, if first > 1 { first } else { 0 })
    }

    /// A walk that has played so many moves. It has the comments before them only if that is none.
    pub(super) fn walk(&self, moves: u32) -> Walk<'_> {
        let mut walk = Walk {
            drawn: self,
            cursor: Cursor::new(&self.document).expect("the game has been replayed"),
            has_ended: false,
            next_number: None,
            dimmed: Markup::new(self.start.size()),
            marked: None,
            last: None,
            captures: [0; 2],
            setup: Vec::new(),
            commented: Vec::new(),
        };
        walk.read_up_to_move();
        for _ in 0..moves {
            walk.play();
            walk.commented.clear();
        }
        walk
    }
}

/// It stands before a move, or at the end, and has read the nodes up to there.
pub(super) struct Walk<'r> {
    pub(super) drawn: &'r DrawnGame,
    /// At the first node that has not been read, unless the line has ended.
    cursor: Cursor<&'r Document>,
    has_ended: bool,
    /// The number that an `MN` has given to the next move.
    next_number: Option<u32>,
    /// The latest `DD`, which [`Cursor::markup`] would read again for every figure.
    dimmed: Markup,
    /// The last node that has markup, from the last move's up to the next move's.
    marked: Option<NodeRef<'r>>,
    last: Option<(Color, Numbering)>,
    pub(super) captures: [u32; 2],
    /// What has been set up since the last move.
    pub(super) setup: Setup,
    /// The nodes that have `N` or `C`, each with its move or the last before it.
    pub(super) commented: Vec<(NodeRef<'r>, Option<(Color, Numbering)>)>,
}

impl Walk<'_> {
    /// The position in which the next move is played, with the setup of that move's node.
    pub(super) fn board(&mut self) -> Board {
        if self.last.is_none() {
            return self.drawn.start.clone();
        } else if self.has_ended {
            return self.cursor.board().clone();
        }
        self.cursor.back();
        let mut goban = bounded_copy(self.cursor.goban());
        self.cursor.forward();
        for (stone, range) in setup_of(self.cursor.node()) {
            let points = range.points(self.drawn.start.size());
            (goban.set_up(points.map(|point| (point, stone))))
                .expect("the points are on the board");
        }
        goban.board().clone()
    }

    /// The moves played so far.
    pub(super) fn count(&self) -> u32 {
        self.last.map_or(0, |(_, numbering)| numbering.count)
    }

    pub(super) fn markup(&self) -> Markup {
        let mut markup = self.dimmed.clone();
        if let Some(node) = self.marked {
            add_markup(node, &mut markup);
        }
        markup
    }

    pub(super) fn play(&mut self) -> Option<Played> {
        let step = self.cursor.step().filter(|_| !self.has_ended)?;
        let captures = &mut self.captures[usize::from(step.color() == Color::White)];
        *captures = captures.saturating_add(step.captures());
        self.read_node();
        let played = Played {
            step,
            numbering: self.last?.1,
            setup: take(&mut self.setup),
        };
        self.read_up_to_move();
        Some(played)
    }

    fn read_up_to_move(&mut self) {
        while !self.has_ended && self.cursor.step().is_none() {
            self.read_node();
        }
    }

    /// Reads the cursor's node, and goes to the next.
    fn read_node(&mut self) {
        let node = self.drawn.document.node(self.cursor.id());
        let node = node.expect("a cursor stands on a node of its document");
        let (mut draws, mut has_text) = (self.cursor.step().is_some(), false);
        self.dimmed.next_node();
        for (name, values) in node.properties() {
            draws |= name == "DD" || MARKUP.iter().any(|&markup| name == markup);
            for value in values {
                match &*name.name_bytes() {
                    b"MN" => self.next_number = value.number().and_then(|n| n.try_into().ok()),
                    b"DD" => self.dimmed.add(b"DD", value),
                    b"N" | b"C" => has_text |= !value.raw().trim_ascii().is_empty(),
                    _ => {}
                }
            }
        }
        if let Some(step) = self.cursor.step() {
            let counted = (self.last).map_or(1, |(_, last)| last.number.saturating_add(1));
            let (count, number) = (step.number(), self.next_number.take().unwrap_or(counted));
            self.last = Some((step.color(), Numbering { count, number }));
        }
        self.setup.extend(setup_of(node));
        self.marked = draws.then_some(node).or(self.marked);
        self.commented.extend(has_text.then_some((node, self.last)));
        self.has_ended = !self.cursor.forward();
    }
}

fn setup_of(node: NodeRef<'_>) -> impl Iterator<Item = (Option<Color>, Rectangle)> {
    node.properties().flat_map(|(name, values)| {
        values.filter_map(move |value| match Effect::of(name) {
            Effect::SetUp(stone) => Some((stone, Rectangle::from_sgf(value.raw())?)),
            _ => None,
        })
    })
}

/// Adds what a node draws, apart from `DD`.
pub(super) fn add_markup(node: NodeRef<'_>, markup: &mut Markup) {
    for (name, values) in node.properties().filter(|(name, _)| *name != "DD") {
        values.for_each(|value| markup.add(&name.name_bytes(), value));
    }
}
