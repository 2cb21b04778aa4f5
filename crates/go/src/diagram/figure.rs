//! A stretch of a game on one board, as books print it.
//!
//! No stone is taken off. Each point shows the first stone that stood on it, and a note tells of
//! every move that so finds no room.

use std::collections::BTreeMap;

use kifu::Color;

use super::drawing::{Drawing, Numbering};
use super::stretch::{Setup, Stretch};
use super::walk::Played;
use crate::board::Board;
use crate::board::color::color_name;
use crate::board::point::Point;
use crate::property::markup::Markup;
use crate::property::moves::Target;

/// A note names so many points of one value singly, and more as a rectangle. So a note is never
/// much longer than the value that it tells of.
const MOST_SINGLE_POINTS: usize = 4;

pub(super) struct Figure {
    pub(super) drawing: Drawing,
    pub(super) notes: Vec<String>,
    /// How many moves have each number. An `MN` can make that more than one.
    uses: BTreeMap<u32, u32>,
}

impl Figure {
    /// As much of the stretch as the markup's `VW` shows.
    pub(super) fn new(stretch: &Stretch, markup: &Markup) -> Figure {
        Figure::draw(stretch, Drawing::in_view(&stretch.start, markup), |_, _| {
            true
        })
    }

    /// As [`new`](Self::new), but with only the stones that stand at the `end`.
    pub(super) fn without_captured(stretch: &Stretch, markup: &Markup, end: &Board) -> Figure {
        let standing = standing(stretch.moves.iter().map(|&(played, _)| played), end);
        let mut drawing = Drawing::in_view(end, markup);
        (drawing.stones).retain(|point, _| !standing.contains_key(point));
        Figure::draw(stretch, drawing, |point, numbering| {
            standing.get(&point) == Some(&numbering)
        })
    }

    fn draw(
        stretch: &Stretch,
        drawing: Drawing,
        may_stand: impl Fn(Point, Numbering) -> bool,
    ) -> Figure {
        let mut figure = Figure {
            drawing,
            notes: Vec::new(),
            uses: BTreeMap::new(),
        };
        figure.drawing.is_figure = true;
        let mut previous = None;
        for (played, setup) in &stretch.moves {
            let number = played.numbering.number;
            if let Some((_, previous)) = previous {
                if u32::checked_add(previous, 1) != Some(number) {
                    (figure.notes).push(format!("{previous} is followed by {number}"));
                }
                figure.note_setup("before", number, setup);
            }
            let stands = (played.step.point()).is_some_and(|at| may_stand(at, played.numbering));
            figure.add(played, previous.map(|(color, _)| color), stands);
            previous = Some((played.step.color(), number));
        }
        if let Some((_, number)) = previous {
            figure.note_setup("after", number, &stretch.last_setup);
        }
        figure
    }

    /// A point as a note names it: by the number on it, if that can mean no other move.
    pub(super) fn name(&self, point: Point) -> String {
        match self.drawing.number(point) {
            Some(number) if self.uses.get(&number) == Some(&1) => number.to_string(),
            _ => self.drawing.size.label(point),
        }
    }

    fn add(&mut self, played: &Played, previous: Option<Color>, may_stand: bool) {
        let (color, number) = (played.step.color(), played.numbering.number);
        let uses = self.uses.entry(number).or_default();
        *uses += 1;
        let is_repeated = *uses > 1;
        let what = match played.step.target() {
            Target::Point(point) => {
                let drawing = &mut self.drawing;
                let stands = may_stand && drawing.shows(point) && drawing.stone(point).is_none();
                if stands {
                    drawing.stones.insert(point, color);
                    drawing.numbers.insert(point, played.numbering);
                } else if drawing.number(point).is_none() {
                    drawing.noted.insert(point);
                }
                (is_repeated || !stands).then(|| format!("at {}", self.name(point)))
            }
            Target::Pass => Some("passes".to_owned()),
            Target::OffBoard(_) => Some("is off the board".to_owned()),
            Target::Unreadable => Some("is unreadable".to_owned()),
        };
        let player = match previous {
            Some(other) if other != color => String::new(),
            _ => format!("{} ", color_name(color)),
        };
        let again = if is_repeated { " again" } else { "" };
        let note = what.map(|what| format!("{player}{number}{again} {what}"));
        self.notes.extend(note);
    }

    fn note_setup(&mut self, when: &str, number: u32, setup: &Setup) {
        let size = self.drawing.size;
        for values in setup.chunk_by(|one, other| one.0 == other.0) {
            let mut places = Vec::new();
            for (_, range) in values {
                let points: Vec<_> = range.points(size).collect();
                self.drawing
                    .noted
                    .extend(points.first().into_iter().chain(points.last()));
                match points[..] {
                    [first, .., last] if points.len() > MOST_SINGLE_POINTS => {
                        places.push(format!("{}-{}", size.label(first), size.label(last)));
                    }
                    _ => places.extend(points.into_iter().map(|point| size.label(point))),
                }
            }
            let what = match values[0].0 {
                Some(color) => format!("add {} at", color_name(color)),
                None => "remove".to_owned(),
            };
            if !places.is_empty() {
                let places = places.join(" ");
                (self.notes).push(format!("{when} {number} {what} {places}"));
            }
        }
    }

    /// Whether a label says only what the number on its point does.
    pub(super) fn shows(&self, point: Point, label: &str) -> bool {
        (self.drawing.number(point)).is_some_and(|number| number.to_string() == label)
    }

    /// Whether a label would neither hide a number nor be taken for one.
    pub(super) fn has_room(&self, point: Point, label: &str) -> bool {
        let is_like_move = is_numeral(label) && self.drawing.stones.contains_key(&point);
        !self.drawing.numbers.contains_key(&point) && (!is_like_move || self.uses.is_empty())
    }

    /// Moves to the notes each label for which there is no room.
    pub(super) fn note_labels(&mut self) {
        for (point, text) in std::mem::take(&mut self.drawing.labels) {
            if self.shows(point, &text) {
                continue;
            }
            if !self.has_room(point, &text) {
                let note = format!("label {text} on {}", self.name(point));
                self.notes.push(note);
            } else {
                self.drawing.labels.insert(point, text);
            }
        }
    }
}

pub(super) fn is_numeral(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_digit())
}

/// The last of these moves on each point, if its stone is still on the board.
pub(super) fn standing(
    moves: impl Iterator<Item = Played>,
    board: &Board,
) -> BTreeMap<Point, Numbering> {
    let mut latest = BTreeMap::new();
    latest.extend(moves.filter_map(|played| Some((played.step.point()?, played))));
    let stands = |(point, played): &(Point, Played)| board.get(*point) == Some(played.step.color());
    let standing = latest.into_iter().filter(stands);
    (standing.map(|(point, played)| (point, played.numbering))).collect()
}
