//! The hits of one game.

use super::fixed::Images;
use super::plan::Plan;
use super::stones::Stones;
use crate::board::point::Point;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::pattern::orientation::{Orientation, Orientations};

/// An image that holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    /// How many moves have been played.
    pub(super) moves: usize,
    pub(super) image: usize,
    /// Where its top left is.
    pub(super) start: Point,
    /// What is left of the pattern's own symmetry: those that give its moves, and its player.
    pub(super) own_symmetry: Orientations,
}

impl Found {
    #[inline(always)]
    pub(super) fn new(plan: &Plan, moves: usize, image: usize, start: Point) -> Found {
        Found {
            moves,
            image,
            start,
            own_symmetry: plan.own_symmetry,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Finds {
    /// In the order of play.
    pub(super) list: Vec<Found>,
    /// For each image, the places at which it has held.
    places: [PointSet; Orientation::COUNT],
}

impl Finds {
    pub(super) fn new() -> Finds {
        Finds {
            list: Vec::new(),
            places: [const { PointSet::new() }; Orientation::COUNT],
        }
    }

    pub(super) fn clear(&mut self) {
        for found in self.list.drain(..) {
            self.places[found.image].remove(found.start);
        }
    }

    /// Replaces each with what `go_on` makes of it, if anything, and keeps the order of play.
    pub(super) fn filter_map(&mut self, go_on: impl Fn(Found) -> Option<Found>) {
        self.list.retain_mut(|found| {
            self.places[found.image].remove(found.start);
            go_on(*found).map(|later| *found = later).is_some()
        });
        self.list.sort_by_key(|found| found.moves);
    }

    /// Adds it if it holds and has not held before, and tells whether it did so.
    #[inline(never)]
    pub(super) fn try_one(&mut self, plan: &Plan, stones: &Stones, found: Found) -> bool {
        let is_new = plan.images[found.image].holds(stones, found.start)
            && self.places[found.image].insert(found.start);
        if is_new {
            self.list.push(found);
        }
        is_new
    }

    /// Tries each of these images at each place of a board.
    pub(super) fn try_all(
        &mut self,
        (plan, images): (&Plan, Images),
        (stones, size): (&Stones, Size),
        moves: usize,
    ) {
        for image in (0..plan.images.len()).filter(|image| images >> image & 1 == 1) {
            let shape = &plan.images[image].shape;
            let [rows, columns] = shape.starts(size);
            for row in rows {
                for start in columns.clone().map(|column| Point { row, column }) {
                    self.try_one(plan, stones, Found::new(plan, moves, image, start));
                }
            }
        }
    }
}
