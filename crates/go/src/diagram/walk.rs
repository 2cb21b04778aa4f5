//! Plays the main line, and reads what its nodes say about each move.

use std::collections::BTreeMap;
use std::mem::take;

use kifu::{Color, Event, Game, Ident, Reader, Value};

use super::drawing::{Numbering, labels};
use crate::board::Board;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::error::Error;
use crate::property::effect::{Effect, mover};
use crate::property::markup::{Mark, Markup};
use crate::replay::step::Step;
use crate::replay::{MainLine, Replay, moves};

/// The properties that draw on the board.
#[rustfmt::skip]
const MARKUP: [&[u8]; 11] = [
    b"AR", b"CR", b"DD", b"LB", b"LN", b"MA", b"SL", b"SQ", b"TB", b"TR", b"TW",
];

/// More marks than this shade an area, and no comment speaks of each.
const MOST_NAMED: usize = 40;

/// The stone that each point gets, or none if it is emptied.
pub(super) type Setup = BTreeMap<Point, Option<Color>>;

/// A move, and what was set up since the move before.
pub(super) struct Played {
    pub(super) step: Step,
    pub(super) numbering: Numbering,
    pub(super) setup: Setup,
}

/// A node that has something to say.
pub(super) struct Remark<'a> {
    /// Its `N` and `C`.
    pub(super) texts: Vec<Value<'a>>,
    /// The labels and marks that they may speak of, up to [`MOST_NAMED`].
    pub(super) named: Vec<(Point, String)>,
    /// The move of this node, or the last before it.
    pub(super) after: Option<(Color, Numbering)>,
}

/// How much is read of the nodes that a walk passes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// Only what bears on later nodes.
    Inherited,
    /// Also setup and markup.
    Markup,
    /// Also names and comments.
    Remarks,
}

/// It stands before a move, or at the end, and has read the nodes up to there.
pub(super) struct Walk<'r, 'a> {
    line: MainLine<'r, 'a>,
    /// `None` once the main line has ended.
    events: Option<Reader<'a>>,
    /// The values of the next node.
    node: Vec<(Ident<'a>, Value<'a>)>,
    of_node: Markup,
    /// The number that an `MN` has given to the next move.
    next_number: Option<u32>,
    /// The moves of the whole main line.
    pub(super) total: u32,
    pub(super) last: Option<(Color, Numbering)>,
    pub(super) captures: [u32; 2],
    /// That of the last node that has any, from the last move's up to the next move's.
    pub(super) markup: Markup,
    /// What has been set up since the last move.
    pub(super) setup: Setup,
    pub(super) remarks: Vec<Remark<'a>>,
}

impl<'r, 'a> Walk<'r, 'a> {
    pub(super) fn new(
        game: &Game<'a>,
        replay: &'r mut Replay,
        detail: Detail,
    ) -> Result<Walk<'r, 'a>, Error> {
        let line = replay.main_line(game)?;
        let markup = Markup::new(line.board().size());
        let mut walk = Walk {
            line,
            events: Some(game.events()),
            node: Vec::new(),
            of_node: markup.clone(),
            setup: BTreeMap::new(),
            next_number: None,
            total: moves(game)?.count().try_into().unwrap_or(u32::MAX),
            last: None,
            captures: [0; 2],
            markup,
            remarks: Vec::new(),
        };
        walk.fetch_node();
        walk.read_up_to_move(detail);
        Ok(walk)
    }

    /// A walk that stands before the `first` move. Only if that starts the game, which may then
    /// have no move at all, is the `detail` of the nodes before it read.
    pub(super) fn before(
        game: &Game<'a>,
        replay: &'r mut Replay,
        first: u32,
        detail: Detail,
    ) -> Result<Walk<'r, 'a>, Error> {
        if first <= 1 {
            return Walk::new(game, replay, detail);
        }
        let mut walk = Walk::new(game, replay, Detail::Inherited)?;
        if first > walk.total {
            return Err(Error::no_such_move(first, walk.total));
        }
        for _ in 1..first {
            walk.play(Detail::Inherited);
        }
        Ok(walk)
    }

    /// The position in which the next move is played.
    pub(super) fn board(&self) -> &Board {
        self.line.board()
    }

    /// The moves played so far.
    pub(super) fn count(&self) -> u32 {
        self.last.map_or(0, |(_, numbering)| numbering.count)
    }

    pub(super) fn play(&mut self, detail: Detail) -> Option<Played> {
        let step = self.line.next()?;
        self.read_setup_and_number(detail);
        let counted = self
            .last
            .map_or(1, |(_, last)| last.number.saturating_add(1));
        let numbering = Numbering {
            count: step.number(),
            number: self.next_number.take().unwrap_or(counted),
        };
        let played = Played {
            step,
            numbering,
            setup: take(&mut self.setup),
        };
        self.last = Some((step.color(), numbering));
        let captures = &mut self.captures[usize::from(step.color() == Color::White)];
        *captures = captures.saturating_add(step.captures());
        self.read_markup(detail, true);
        self.fetch_node();
        self.read_up_to_move(detail);
        Some(played)
    }

    fn read_up_to_move(&mut self, detail: Detail) {
        while !self.node.is_empty() && !self.node.iter().any(|&(name, _)| mover(name).is_some()) {
            self.read_setup_and_number(detail);
            self.read_markup(detail, false);
            self.fetch_node();
        }
    }

    /// Fills `node` from the next node that has any value.
    fn fetch_node(&mut self) {
        self.node.clear();
        let mut name = None;
        while let Some(events) = &mut self.events {
            match events.next() {
                Some(Ok(Event::Property(ident))) => name = Some(ident),
                Some(Ok(Event::Value(value))) => self.node.extend(name.zip(Some(value))),
                Some(Ok(Event::Node)) if !self.node.is_empty() => return,
                Some(Ok(Event::Node | Event::StartVariation)) => {}
                Some(Ok(Event::EndVariation) | Err(_)) | None => self.events = None,
            }
        }
    }

    fn read_setup_and_number(&mut self, detail: Detail) {
        let size = self.line.board().size();
        for &(name, value) in &self.node {
            if let Effect::SetUp(stone) = Effect::of(name)
                && detail >= Detail::Markup
                && self.last.is_some()
            {
                let points = Rectangle::from_sgf(value.raw()).into_iter();
                let points = points.flat_map(|range| range.points(size));
                self.setup.extend(points.map(|point| (point, stone)));
            } else if *name.name_bytes() == *b"MN" {
                self.next_number = value.number().and_then(|number| number.try_into().ok());
            }
        }
    }

    fn read_markup(&mut self, detail: Detail, has_move: bool) {
        self.of_node.next_node();
        let (mut draws, mut texts) = (false, Vec::new());
        for &(name, value) in &self.node {
            match &*name.name_bytes() {
                b"N" | b"C" if detail == Detail::Remarks => texts.push(value),
                name if name == b"DD" || (detail >= Detail::Markup && MARKUP.contains(&name)) => {
                    self.of_node.add(name, value);
                    draws = true;
                }
                _ => {}
            }
        }
        if draws || has_move {
            self.markup.clone_from(&self.of_node);
        }
        texts.retain(|text| !text.raw().trim_ascii().is_empty());
        if !texts.is_empty() {
            self.remarks.push(Remark {
                texts,
                named: named(&self.of_node).take(MOST_NAMED).collect(),
                after: self.last,
            });
        }
    }
}

fn named(markup: &Markup) -> impl Iterator<Item = (Point, String)> {
    let marks = markup.marks().map(|(point, mark)| {
        let name = match mark {
            Mark::Circle => "circle",
            Mark::Cross => "cross",
            Mark::Square => "square",
            Mark::Triangle => "triangle",
            Mark::Selected => "selection",
        };
        (point, name.to_owned())
    });
    labels(markup).chain(marks)
}
