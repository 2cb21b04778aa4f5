//! Finds room on a figure for the letters and marks of its nodes.
//!
//! As in a book, one figure has the signs of several comments, as long as each can mean only one
//! thing and stands on what it stood on at its own node.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::Hash;

use crate::board::Board;
use crate::board::point::Point;
use crate::diagram::drawing::labels;
use crate::diagram::figure::{Figure, is_numeral};
use crate::property::markup::{Mark, Markup};

/// More marks than this shade an area, and no comment speaks of each.
const MOST_NAMED: usize = 40;

/// The labels and marks of one node.
pub(super) struct Signs {
    pub(super) labels: BTreeMap<Point, String>,
    marks: BTreeMap<Point, Mark>,
}

impl Signs {
    /// Leaves out what the figure's numbers say already: a label that repeats one, and the circle
    /// that servers put on each node's own move.
    pub(super) fn new(markup: &Markup, own_move: Option<Point>, figure: &Figure) -> Signs {
        let is_sign = |&(point, mark): &(Point, Mark)| {
            markup.is_visible(point) && (mark, Some(point)) != (Mark::Circle, own_move)
        };
        let labels = labels(markup).filter(|(point, label)| !figure.shows(*point, label));
        Signs {
            labels: labels.collect(),
            marks: markup.marks().filter(is_sign).collect(),
        }
    }

    /// The labels that are not numbers, and are not among those `drawn`.
    pub(super) fn new_letters(mut self, drawn: &BTreeSet<(Point, String)>) -> Signs {
        let is_drawn = |point, label: &String| drawn.contains(&(point, label.clone()));
        (self.labels).retain(|&point, label| !is_numeral(label) && !is_drawn(point, label));
        self.marks.clear();
        self
    }

    /// Draws all of them on the figure, or else none. The `board` is that of their node.
    pub(super) fn add_to(&self, figure: &mut Figure, board: &Board) -> bool {
        let drawing = &figure.drawing;
        let is_as_it_was = |&at: &Point| drawing.shows(at) && drawing.stone(at) == board.get(at);
        let fits = (self.labels.keys().chain(self.marks.keys())).all(is_as_it_was)
            && (self.labels.iter()).all(|(&point, label)| figure.has_room(point, label))
            && agree(&drawing.labels, &self.labels)
            && agree(&drawing.marks, &self.marks);
        if fits {
            figure.drawing.labels.extend(self.labels.clone());
            figure.drawing.marks.extend(&self.marks);
        }
        fits
    }

    /// Such as `A at C1, triangle at 43`.
    pub(super) fn in_words(&self, name: impl Fn(Point) -> String) -> String {
        let labels = self.labels.iter().map(|(at, label)| (at, label.as_str()));
        let marks = self.marks.iter().map(|(at, &mark)| (at, name_of(mark)));
        let named = labels.chain(marks).take(MOST_NAMED);
        Vec::from_iter(named.map(|(&at, sign)| format!("{sign} at {}", name(at)))).join(", ")
    }
}

/// Whether each new sign is either on the very points that it is drawn on, or is not drawn yet and
/// has its points to itself.
fn agree<T: Eq + Hash>(drawn: &BTreeMap<Point, T>, new: &BTreeMap<Point, T>) -> bool {
    new.is_empty() || {
        let [old_signs, new_signs] = [drawn, new].map(|it| it.values().collect::<HashSet<_>>());
        let is_free = |(at, sign)| drawn.get(at) == old_signs.get(sign).copied();
        let is_kept = |(at, sign)| !new_signs.contains(sign) || new.get(at) == Some(sign);
        new.iter().all(is_free) && drawn.iter().all(is_kept)
    }
}

fn name_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Circle => "circle",
        Mark::Cross => "cross",
        Mark::Square => "square",
        Mark::Triangle => "triangle",
        Mark::Selected => "selection",
    }
}
