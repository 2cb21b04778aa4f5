//! The hits of one game.

use super::plan::Plan;
use super::stones::Stones;
use crate::board::point::Point;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::pattern::orientation::Orientation;

/// An image that holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    /// How many moves have been played.
    pub(super) moves: usize,
    pub(super) image: usize,
    /// Where its top left is.
    pub(super) start: Point,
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

    pub(super) fn has(&self, image: usize, start: Point) -> bool {
        self.places[image].contains(start)
    }

    /// Adds it if it holds, and has not held before.
    #[inline(never)]
    pub(super) fn try_one(&mut self, plan: &Plan, stones: &Stones, found: Found) {
        if plan.images[found.image].holds(stones, found.start)
            && self.places[found.image].insert(found.start)
        {
            self.list.push(found);
        }
    }

    /// Tries each image at each place of a board.
    pub(super) fn try_all(&mut self, plan: &Plan, (stones, size): (&Stones, Size), moves: usize) {
        for (image, shape) in plan.images.iter().map(|image| &image.shape).enumerate() {
            let [rows, columns] = shape.starts(size);
            for row in rows {
                for start in columns.clone().map(|column| Point { row, column }) {
                    let found = Found {
                        moves,
                        image,
                        start,
                    };
                    self.try_one(plan, stones, found);
                }
            }
        }
    }
}
