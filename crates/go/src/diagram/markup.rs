//! The marks, labels and lines of the node that a diagram shows.

use std::collections::{BTreeMap, BTreeSet};

use kifu::{Color, Event, Game, Value};

use super::caption::printable;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::property::effect::mover;
use crate::property::points::point_pair;

const LONGEST_LABEL: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Circle,
    Cross,
    Square,
    Triangle,
    Selected,
    Territory(Color),
    Label(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) is_arrow: bool,
}

/// Everything here lies on the board.
#[derive(Clone, Debug, Default)]
pub(super) struct Markup {
    pub(super) marks: BTreeMap<Point, Mark>,
    pub(super) lines: BTreeSet<Line>,
    pub(super) dimmed: BTreeSet<Point>,
}

impl Markup {
    /// The markup of the last node that has any, from that of move `number` up to the next move's.
    pub(super) fn read(game: &Game<'_>, size: Size, number: u32) -> Markup {
        let (mut shown, mut node) = (Markup::default(), Vec::new());
        let (mut moves, mut has_move, mut name) = (0u32, false, None);
        for event in game.events().map_while(Result::ok) {
            match event {
                Event::Property(ident) => {
                    has_move |= mover(ident).is_some();
                    name = Some(ident);
                }
                Event::Value(value) => node.extend(name.zip(Some(value))),
                Event::StartVariation => {}
                Event::Node | Event::EndVariation => {
                    moves = moves.saturating_add(std::mem::take(&mut has_move).into());
                    if moves == number {
                        let mut markup = Markup::default();
                        for (ident, value) in &node {
                            markup.add(&ident.name_bytes(), *value, size);
                        }
                        if !markup.is_empty() {
                            shown = markup;
                        }
                    }
                    node.clear();
                    if moves > number || matches!(event, Event::EndVariation) {
                        break;
                    }
                }
            }
        }
        shown
    }

    fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.lines.is_empty() && self.dimmed.is_empty()
    }

    fn add(&mut self, name: &[u8], value: Value<'_>, size: Size) {
        let points = || {
            Rectangle::from_sgf(value.raw())
                .into_iter()
                .flat_map(|range| range.points(size))
        };
        let mark = match name {
            b"CR" => Mark::Circle,
            b"MA" => Mark::Cross,
            b"SQ" => Mark::Square,
            b"TR" => Mark::Triangle,
            b"SL" => Mark::Selected,
            b"TB" => Mark::Territory(Color::Black),
            b"TW" => Mark::Territory(Color::White),
            b"DD" => return self.dimmed.extend(points()),
            b"LB" => return self.marks.extend(label(value, size)),
            b"AR" | b"LN" => {
                let ends = point_pair(value.raw())
                    .filter(|&(from, to)| from != to && size.contains(from) && size.contains(to));
                return self.lines.extend(ends.map(|(from, to)| Line {
                    from,
                    to,
                    is_arrow: name == b"AR",
                }));
            }
            _ => return,
        };
        self.marks
            .extend(points().map(|point| (point, mark.clone())));
    }
}

fn label(value: Value<'_>, size: Size) -> Option<(Point, Mark)> {
    let (point, text) = value.compose()?;
    let point = Point::from_sgf(point.raw()).filter(|&point| size.contains(point))?;
    Some((
        point,
        Mark::Label(printable(&text.simple_text(), LONGEST_LABEL)),
    ))
}
