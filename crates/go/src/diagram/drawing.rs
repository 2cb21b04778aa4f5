//! What is drawn on the board, whether as text or as SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use kifu::Color;

use super::escape::printable;
use super::view::{around, edges, readable, whole_board, with_margin};
use crate::board::Board;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::property::line::Line;
use crate::property::markup::{Mark, Markup};

const LONGEST_LABEL: usize = 6;

/// A move's place on its line, from 1, and the number that `MN` makes of that.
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
    /// The points of that rectangle which `VW` leaves out.
    pub(super) hidden: BTreeSet<Point>,
    /// The points that notes name by their coordinates.
    pub(super) noted: BTreeSet<Point>,
    pub(super) has_coordinates: bool,
    pub(super) has_star_points: bool,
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
        let stone = |point| Some((point, board.get(point)?));
        Drawing {
            size,
            view: whole_board(size),
            hidden: BTreeSet::new(),
            noted: BTreeSet::new(),
            has_coordinates: true,
            has_star_points: true,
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

    /// The stones that the markup's `VW` shows, and nothing else.
    pub(super) fn in_view(board: &Board, markup: &Markup) -> Drawing {
        let mut drawing = Drawing::new(board);
        let size = drawing.size;
        let visible = around(size.points().filter(|&point| markup.is_visible(point)));
        drawing.view = visible.map_or(drawing.view, |view| readable(view, size));
        let points = drawing.view.points(size);
        drawing.hidden = points.filter(|&point| !markup.is_visible(point)).collect();
        drawing.stones.retain(|&point, _| markup.is_visible(point));
        drawing
    }

    /// The stones and the markup in view, or on the whole board if `VW` would hide a label.
    pub(super) fn with_all_labels(board: &Board, markup: &Markup) -> Drawing {
        let mut drawing = match (markup.labels()).all(|label| markup.is_visible(label.point())) {
            true => Drawing::in_view(board, markup),
            false => Drawing::new(board),
        };
        drawing.add_markup(markup);
        drawing
    }

    /// Adds as much of the markup as is in view.
    pub(super) fn add_markup(&mut self, markup: &Markup) {
        let marks = Vec::from_iter(markup.marks().filter(|&(point, _)| self.shows(point)));
        let labels = Vec::from_iter(labels(markup).filter(|&(point, _)| self.shows(point)));
        self.marks.extend(marks);
        self.labels.extend(labels);
        self.add_areas(markup);
    }

    /// The same for all but its marks and labels.
    pub(super) fn add_areas(&mut self, markup: &Markup) {
        let (view, hidden) = (self.view, &self.hidden);
        let shows = |point: &Point| view.contains(*point) && !hidden.contains(point);
        let shows_line = |line: &Line| shows(&line.from()) && shows(&line.to());
        (self.territory).extend(markup.territory().filter(|(point, _)| shows(point)));
        let dimmed = view.points(self.size).filter(|&at| markup.is_dimmed(at));
        self.dimmed.extend(dimmed.filter(shows));
        self.arrows.extend(markup.arrows().filter(shows_line));
        self.lines.extend(markup.lines().filter(shows_line));
    }

    pub(super) fn has_areas(&self) -> bool {
        !(self.territory.is_empty() && self.arrows.is_empty() && self.lines.is_empty())
    }

    pub(super) fn is_dimmed_as(&self, markup: &Markup) -> bool {
        let mut points = self.view.points(self.size).filter(|&at| self.shows(at));
        points.all(|point| self.dimmed.contains(&point) == markup.is_dimmed(point))
    }

    pub(super) fn shows(&self, point: Point) -> bool {
        self.view.contains(point) && !self.hidden.contains(&point)
    }

    /// The points that have anything on them, or that a note names.
    pub(super) fn used_points(&self) -> impl Iterator<Item = Point> {
        let lines = self.arrows.iter().chain(&self.lines);
        (self.stones.keys().chain(self.marks.keys()))
            .chain(self.territory.keys().chain(self.labels.keys()))
            .chain(&self.noted)
            .copied()
            .chain(lines.flat_map(|line| [line.from(), line.to()]))
    }

    /// Leaves only what is near the used points in view, if there are any.
    pub(super) fn crop(&mut self) {
        if let Some(used) = around(self.used_points()) {
            self.crop_to(used);
        }
    }

    /// The rectangle must hold all the used points.
    pub(super) fn crop_to(&mut self, used: Rectangle) {
        let view = readable(with_margin(used, self.view), self.size);
        self.view = view;
        self.hidden.retain(|&point| view.contains(point));
        self.dimmed.retain(|&point| view.contains(point));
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
        edges(self.view, self.size)
    }

    pub(super) fn star_points(&self) -> impl Iterator<Item = Point> {
        let is_drawn = |&point: &Point| self.has_star_points && self.shows(point);
        self.size.star_points().filter(is_drawn)
    }
}

/// Each label, short and safe to draw.
pub(super) fn labels(markup: &Markup) -> impl Iterator<Item = (Point, String)> {
    (markup.labels()).map(|label| (label.point(), printable(label.text(), LONGEST_LABEL)))
}
