//! What a node draws on the board.

use std::collections::{BTreeMap, BTreeSet};

use kifu::{Color, Value};

use super::label::Label;
use super::line::Line;
use super::points::old_view;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;

/// A shape on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `CR`.
    Circle,
    /// `MA`.
    Cross,
    /// `SQ`.
    Square,
    /// `TR`.
    Triangle,
    /// `SL`.
    Selected,
}

/// The marks, labels, lines and territory of a node, and the points that it or a node before it has
/// dimmed or hidden. Values that are unreadable or off the board are left out, and points come in
/// reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Markup {
    size: Size,
    marks: BTreeMap<Point, Mark>,
    territory: BTreeMap<Point, Color>,
    labels: BTreeMap<Point, Label>,
    arrows: BTreeSet<Line>,
    lines: BTreeSet<Line>,
    dimmed: Inherited,
    /// If it is empty, the whole board is visible.
    view: Inherited,
}

/// A list of points that holds until a later node gives another.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Inherited {
    points: PointSet,
    is_from_this_node: bool,
}

impl Inherited {
    const EMPTY: Inherited = Inherited {
        points: PointSet::new(),
        is_from_this_node: false,
    };

    fn add(&mut self, points: impl Iterator<Item = Point>) {
        if !std::mem::replace(&mut self.is_from_this_node, true) {
            self.points = PointSet::new();
        }
        self.points.extend(points);
    }
}

impl Markup {
    pub(crate) fn new(size: Size) -> Markup {
        Markup {
            size,
            marks: BTreeMap::new(),
            territory: BTreeMap::new(),
            labels: BTreeMap::new(),
            arrows: BTreeSet::new(),
            lines: BTreeSet::new(),
            dimmed: Inherited::EMPTY,
            view: Inherited::EMPTY,
        }
    }

    /// Drops all that the node's child does not inherit.
    pub(crate) fn next_node(&mut self) {
        self.marks.clear();
        self.territory.clear();
        self.labels.clear();
        self.arrows.clear();
        self.lines.clear();
        self.dimmed.is_from_this_node = false;
        self.view.is_from_this_node = false;
    }

    /// Takes all of a node's values of `DD`, or of `VW`.
    pub(crate) fn inherit(&mut self, name: &str, values: &[Value<'_>], has_corners_in_view: bool) {
        if let Some(view) = old_view(values).filter(|_| has_corners_in_view && name == "VW") {
            self.view.add(view.points(self.size));
        }
        for &value in values {
            self.add(name.as_bytes(), value);
        }
    }

    /// Takes a value of any property of the node.
    pub(crate) fn add(&mut self, name: &[u8], value: Value<'_>) {
        let size = self.size;
        let points = || {
            let range = Rectangle::from_sgf(value.raw());
            range.into_iter().flat_map(move |range| range.points(size))
        };
        let line = || {
            Line::from_sgf(value.raw())
                .filter(|line| size.contains(line.from()) && size.contains(line.to()))
        };
        let marks = |mark| points().map(move |point| (point, mark));
        let territory = |color| points().map(move |point| (point, color));
        match name {
            b"CR" => self.marks.extend(marks(Mark::Circle)),
            b"MA" => self.marks.extend(marks(Mark::Cross)),
            b"SQ" => self.marks.extend(marks(Mark::Square)),
            b"TR" => self.marks.extend(marks(Mark::Triangle)),
            b"SL" => self.marks.extend(marks(Mark::Selected)),
            b"TB" => self.territory.extend(territory(Color::Black)),
            b"TW" => self.territory.extend(territory(Color::White)),
            b"AR" => self.arrows.extend(line()),
            b"LN" => self.lines.extend(line()),
            b"DD" => self.dimmed.add(points()),
            b"VW" => self.view.add(points()),
            b"LB" => {
                let label = Label::from_value(value).filter(|label| size.contains(label.point()));
                self.labels
                    .extend(label.map(|label| (label.point(), label)));
            }
            _ => {}
        }
    }

    /// `CR`, `MA`, `SQ`, `TR` and `SL`.
    pub fn marks(&self) -> impl Iterator<Item = (Point, Mark)> {
        self.marks.iter().map(|(&point, &mark)| (point, mark))
    }

    /// `TB` and `TW`.
    pub fn territory(&self) -> impl Iterator<Item = (Point, Color)> {
        self.territory.iter().map(|(&point, &color)| (point, color))
    }

    /// `LB`.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.labels.values()
    }

    /// `AR`.
    pub fn arrows(&self) -> impl Iterator<Item = Line> {
        self.arrows.iter().copied()
    }

    /// `LN`.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        self.lines.iter().copied()
    }

    /// Whether the latest `DD` names the point.
    pub fn is_dimmed(&self, point: Point) -> bool {
        self.dimmed.points.contains(point)
    }

    /// Whether the point is on the part of the board that the latest `VW` shows.
    pub fn is_visible(&self, point: Point) -> bool {
        let view = &self.view.points;
        view.contains(point) || (view.is_empty() && self.size.contains(point))
    }
}
