//! What is drawn on the board, whether as text or as SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use kifu::Color;

use super::escape::printable;
use crate::board::Board;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::property::line::Line;
use crate::property::markup::{Mark, Markup};

const LONGEST_LABEL: usize = 6;

/// A move's place on the main line, from 1, and the number that `MN` makes of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Numbering {
    pub(super) count: u32,
    pub(super) number: u32,
}

/// Everything here lies in the view.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub(super) size: Size,
    /// The part of the board that is drawn.
    pub(super) view: Rectangle,
    pub(super) has_coordinates: bool,
    /// Whether the numbers are there to be replayed, so that nothing may hide one.
    pub(super) is_figure: bool,
    pub(super) stones: BTreeMap<Point, Color>,
    pub(super) numbers: BTreeMap<Point, Numbering>,
    /// Numbers up to this count are left out.
    pub(super) unnumbered: u32,
    pub(super) last_move: Option<Point>,
    pub(super) marks: BTreeMap<Point, Mark>,
    pub(super) territory: BTreeMap<Point, Color>,
    pub(super) labels: BTreeMap<Point, String>,
    pub(super) dimmed: BTreeSet<Point>,
    pub(super) arrows: Vec<Line>,
    pub(super) lines: Vec<Line>,
}

impl Drawing {
    /// The whole board, and nothing but its stones.
    pub(super) fn new(board: &Board) -> Drawing {
        let size = board.size();
        let corner = |column, row| Point { row, column };
        let stone = |point| Some((point, board.get(point)?));
        Drawing {
            size,
            view: Rectangle::new(corner(0, 0), corner(size.width() - 1, size.height() - 1)),
            has_coordinates: true,
            is_figure: false,
            stones: size.points().filter_map(stone).collect(),
            numbers: BTreeMap::new(),
            unnumbered: 0,
            last_move: None,
            marks: BTreeMap::new(),
            territory: BTreeMap::new(),
            labels: BTreeMap::new(),
            dimmed: BTreeSet::new(),
            arrows: Vec::new(),
            lines: Vec::new(),
        }
    }

    pub(super) fn set_markup(&mut self, markup: &Markup) {
        self.marks = markup.marks().collect();
        self.territory = markup.territory().collect();
        self.labels = labels(markup).collect();
        self.dimmed = (self.size.points().filter(|&at| markup.is_dimmed(at))).collect();
        self.arrows = markup.arrows().collect();
        self.lines = markup.lines().collect();
    }

    /// The number to write on the stone at this point.
    pub(super) fn number(&self, point: Point) -> Option<u32> {
        let numbering = self.numbers.get(&point)?;
        (numbering.count > self.unnumbered).then_some(numbering.number)
    }

    pub(super) fn stone(&self, point: Point) -> Option<Color> {
        self.stones.get(&point).copied()
    }

    pub(super) fn has_markup(&self, point: Point) -> bool {
        self.marks.contains_key(&point)
            || self.territory.contains_key(&point)
            || self.labels.contains_key(&point)
    }

    /// Whether a label or a number stands on the point, which a mark may not replace.
    pub(super) fn has_text(&self, point: Point) -> bool {
        self.labels.contains_key(&point) || (self.is_figure && self.numbers.contains_key(&point))
    }

    pub(super) fn columns(&self) -> RangeInclusive<u8> {
        self.view.top_left().column..=self.view.bottom_right().column
    }

    pub(super) fn rows(&self) -> RangeInclusive<u8> {
        self.view.top_left().row..=self.view.bottom_right().row
    }

    /// Whether the view's left, top, right and bottom sides are edges of the board.
    pub(super) fn edges(&self) -> [bool; 4] {
        let (first, last) = (self.view.top_left(), self.view.bottom_right());
        [
            first.column == 0,
            first.row == 0,
            last.column + 1 == self.size.width(),
            last.row + 1 == self.size.height(),
        ]
    }

    /// They would only mislead where the view could lie anywhere.
    pub(super) fn star_points(&self) -> impl Iterator<Item = Point> {
        let is_drawn = |&point: &Point| self.has_coordinates && self.view.contains(point);
        self.size.star_points().filter(is_drawn)
    }
}

/// Each label, short and safe to draw.
pub(super) fn labels(markup: &Markup) -> impl Iterator<Item = (Point, String)> {
    (markup.labels()).map(|label| (label.point(), printable(label.text(), LONGEST_LABEL)))
}
