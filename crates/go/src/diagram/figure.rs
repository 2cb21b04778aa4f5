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
use super::walk::{Detail, Played, Setup, Walk};
use crate::board::color::color_name;
use crate::board::point::Point;
use crate::property::moves::Target;

pub(super) struct Figure {
    pub(super) drawing: Drawing,
    pub(super) caption: Caption,
    /// How many moves have each number. An `MN` can make that more than one.
    uses: BTreeMap<u32, u32>,
}

impl Figure {
    /// Plays on until `last` moves of the game have been played, or all of them.
    pub(super) fn play(walk: &mut Walk<'_, '_>, last: u32, detail: Detail) -> Figure {
        let mut figure = Figure {
            drawing: Drawing::new(walk.board()),
            caption: Caption::default(),
            uses: BTreeMap::new(),
        };
        figure.drawing.is_figure = true;
        let (before, mut previous, mut numbers) = (walk.count(), None, None);
        while walk.count() < last
            && let Some(played) = walk.play(detail)
        {
            if previous.is_some() {
                figure.note_setup("before", played.numbering.number, &played.setup);
            }
            figure.add(&played, previous);
            let number = played.numbering.number;
            numbers = Some((numbers.map_or(number, |(first, _)| first), number));
            previous = Some((played.step.color(), number));
        }
        // Any other figure's last setup is in the position that the next one starts from.
        if let Some((_, number)) = previous.filter(|_| walk.count() == walk.total) {
            figure.note_setup("after", number, &walk.setup);
        }
        figure.drawing.set_markup(&walk.markup);
        figure.note_labels();
        figure.caption.progress = progress((before + 1, walk.count()), numbers, walk.total);
        figure
    }

    /// A point as a note names it: by the number on it, if that can mean no other move.
    pub(super) fn name(&self, point: Point) -> String {
        match self.drawing.number(point) {
            Some(number) if self.uses.get(&number) == Some(&1) => number.to_string(),
            _ => self.drawing.size.label(point),
        }
    }

    fn add(&mut self, played: &Played, previous: Option<(Color, u32)>) {
        let (color, number) = (played.step.color(), played.numbering.number);
        let uses = self.uses.entry(number).or_default();
        *uses += 1;
        let is_repeated = *uses > 1;
        let mut notes = Vec::new();
        if let Some((_, previous)) = previous
            && previous.checked_add(1) != Some(number)
        {
            notes.push(format!("{previous} is followed by {number}"));
        }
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
            Some((other, _)) if other != color => String::new(),
            _ => format!("{} ", color_name(color)),
        };
        let again = if is_repeated { " again" } else { "" };
        notes.extend(what.map(|what| format!("{player}{number}{again} {what}")));
        self.caption.notes.append(&mut notes);
    }

    fn note_setup(&mut self, when: &str, number: u32, setup: &Setup) {
        for (stone, what) in [
            (None, "remove"),
            (Some(Color::Black), "add Black at"),
            (Some(Color::White), "add White at"),
        ] {
            let points = setup.iter().filter(|&(_, &set)| set == stone);
            let points: Vec<_> = points.map(|(&at, _)| self.drawing.size.label(at)).collect();
            if !points.is_empty() {
                let points = points.join(" ");
                (self.caption.notes).push(format!("{when} {number} {what} {points}"));
            }
        }
    }

    /// Moves to the notes each label that would hide a number, or be taken for one.
    fn note_labels(&mut self) {
        for (point, text) in std::mem::take(&mut self.drawing.labels) {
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
