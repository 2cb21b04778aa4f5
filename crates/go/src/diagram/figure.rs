//! A stretch of a game on one board, as books print it.
//!
//! No stone is taken off. Each point shows the first stone that stood on it, and a note tells of
//! every move that so finds no room.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use kifu::Color;

use super::caption::Caption;
use super::drawing::Drawing;
use super::walk::{Played, Setup, Walk};
use crate::board::color::color_name;
use crate::board::point::Point;
use crate::property::moves::Target;

/// A note names so many points of one value singly, and more as a rectangle. So a note is never
/// much longer than the value that it tells of.
const MOST_SINGLE_POINTS: usize = 4;

pub(super) struct Figure {
    pub(super) drawing: Drawing,
    pub(super) caption: Caption,
    /// How many moves have each number. An `MN` can make that more than one.
    uses: BTreeMap<u32, u32>,
}

impl Figure {
    /// Plays on until `last` moves of the game have been played, or all of them.
    pub(super) fn play(walk: &mut Walk<'_>, last: u32) -> Figure {
        let mut figure = Figure {
            drawing: Drawing::new(&walk.board()),
            caption: Caption::default(),
            uses: BTreeMap::new(),
        };
        figure.drawing.is_figure = true;
        let (before, mut previous, mut numbers) = (walk.count(), None, None);
        while walk.count() < last
            && let Some(played) = walk.play()
        {
            let number = played.numbering.number;
            if let Some((_, previous)) = previous {
                if u32::checked_add(previous, 1) != Some(number) {
                    (figure.caption.notes).push(format!("{previous} is followed by {number}"));
                }
                figure.note_setup("before", number, &played.setup);
            }
            figure.add(&played, previous.map(|(color, _)| color));
            numbers = Some((numbers.map_or(number, |(first, _)| first), number));
            previous = Some((played.step.color(), number));
        }
        // Any other figure's last setup is in the position that the next one starts from.
        if let Some((_, number)) = previous.filter(|_| walk.count() == walk.drawn.moves) {
            figure.note_setup("after", number, &walk.setup);
        }
        figure.drawing.set_markup(&walk.markup());
        figure.note_labels();
        figure.caption.progress = progress((before + 1, walk.count()), numbers, walk.drawn.moves);
        figure
    }

    /// A point as a note names it: by the number on it, if that can mean no other move.
    pub(super) fn name(&self, point: Point) -> String {
        match self.drawing.number(point) {
            Some(number) if self.uses.get(&number) == Some(&1) => number.to_string(),
            _ => self.drawing.size.label(point),
        }
    }

    fn add(&mut self, played: &Played, previous: Option<Color>) {
        let (color, number) = (played.step.color(), played.numbering.number);
        let uses = self.uses.entry(number).or_default();
        *uses += 1;
        let is_repeated = *uses > 1;
        let what = match played.step.target() {
            Target::Point(point) => match self.drawing.stones.entry(point) {
                Entry::Vacant(free) => {
                    free.insert(color);
                    self.drawing.numbers.insert(point, played.numbering);
                    is_repeated.then(|| format!("at {}", self.name(point)))
                }
                Entry::Occupied(_) => Some(format!("at {}", self.name(point))),
            },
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
        self.caption.notes.extend(note);
    }

    fn note_setup(&mut self, when: &str, number: u32, setup: &Setup) {
        let size = self.drawing.size;
        for values in setup.chunk_by(|one, other| one.0 == other.0) {
            let mut places = Vec::new();
            for (_, range) in values {
                let points: Vec<_> = range.points(size).collect();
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
                (self.caption.notes).push(format!("{when} {number} {what} {places}"));
            }
        }
    }

    /// Whether a label says only what the number on its point does.
    pub(super) fn shows(&self, point: Point, label: &str) -> bool {
        (self.drawing.number(point)).is_some_and(|number| number.to_string() == label)
    }

    /// Moves to the notes each label that would hide a number, or be taken for one.
    fn note_labels(&mut self) {
        for (point, text) in std::mem::take(&mut self.drawing.labels) {
            if self.shows(point, &text) {
                continue;
            }
            let is_numeral = text.bytes().all(|byte| byte.is_ascii_digit());
            if self.drawing.numbers.contains_key(&point)
                || (is_numeral && self.drawing.stones.contains_key(&point))
            {
                let note = format!("label {text} on {}", self.name(point));
                self.caption.notes.push(note);
            } else {
                self.drawing.labels.insert(point, text);
            }
        }
    }
}

pub(super) fn inclusive(moves: impl RangeBounds<u32>) -> RangeInclusive<u32> {
    let first = match moves.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 1,
    };
    let last = match moves.end_bound() {
        Bound::Included(&last) => last,
        Bound::Excluded(after) => after.saturating_sub(1),
        Bound::Unbounded => u32::MAX,
    };
    first..=last
}

/// Each pair is of the first and the last move: as counted, and as numbered.
fn progress(counts: (u32, u32), numbers: Option<(u32, u32)>, total: u32) -> String {
    let Some(numbers) = numbers else {
        return format!("Move {} of {total}", counts.1);
    };
    let is_one = counts.0 == counts.1;
    let span = |(first, last): (u32, u32)| match is_one {
        true => first.to_string(),
        false => format!("{first} to {last}"),
    };
    let plural = if is_one { "" } else { "s" };
    let counted = format!("Move{plural} {} of {total}", span(counts));
    if numbers == counts {
        counted
    } else {
        format!("{counted}, numbered {}", span(numbers))
    }
}
