//! Looks up the board, and the corner that has changed, after each move.

use kifu::Color;

use super::index::{Index, NO_CORNER, hash_of};
use super::positions::FollowedPosition;
use crate::board::cell::Place;
use crate::board::point::Point;
use crate::board::stone::Stone;
use crate::pattern::find::finds::Found;
use crate::pattern::find::fixed::Images;
use crate::pattern::find::play::Watcher;
use crate::pattern::find::stones::Stones;
use crate::property::moves::Move;

/// The memory of a [`Follower`], and what the last one found.
#[derive(Clone, Debug)]
pub(in crate::pattern::find) struct Following {
    stones: Stones,
    /// For each position, the images that have held.
    held: Vec<Images>,
    /// Each with the index of its position.
    pub(super) finds: Vec<(usize, Found)>,
}

impl Following {
    pub(in crate::pattern::find) fn new() -> Following {
        Following {
            stones: Stones::NONE,
            held: Vec::new(),
            finds: Vec::new(),
        }
    }

    pub(super) fn start<'a>(
        &'a mut self,
        positions: &'a [FollowedPosition],
        index: &'a Index,
    ) -> Follower<'a> {
        self.stones.clear();
        self.held.clear();
        self.held.resize(positions.len(), 0);
        self.finds.clear();
        Follower {
            memory: self,
            positions,
            index,
            board: 0,
            corners: [0; NO_CORNER + 1],
            moves: 0,
        }
    }
}

pub(super) struct Follower<'a> {
    memory: &'a mut Following,
    positions: &'a [FollowedPosition],
    index: &'a Index,
    /// The hash of all the stones.
    board: u64,
    /// That of the stones in each corner, and of the rest.
    corners: [u64; NO_CORNER + 1],
    /// How many have been played.
    moves: usize,
}

impl Watcher for Follower<'_> {
    #[inline(always)]
    fn add_stone(&mut self, stone: Stone) {
        let (place, color) = (stone.place(), stone.color());
        self.moves += 1;
        self.memory.stones.insert(place.point(), color);
        let corner = self.toggle(place, color);
        self.look_up(self.board);
        self.look_up(corner);
    }

    fn count_move(&mut self, _: Move) {
        self.moves += 1;
    }

    fn set(&mut self, point: Point, stone: Option<Color>) {
        for color in self.memory.stones.get(point).into_iter().chain(stone) {
            self.toggle(Place::of(point), color);
        }
        self.memory.stones.set(point, stone);
    }

    fn end_position(&mut self) {
        self.look_up(self.board);
        for corner in 0..NO_CORNER {
            self.look_up(self.corners[corner]);
        }
    }

    #[inline]
    fn is_done(&self) -> bool {
        false
    }
}

impl Follower<'_> {
    /// Adds a stone to the hashes or takes it out, and gives that of its corner.
    #[inline(always)]
    fn toggle(&mut self, place: Place, color: Color) -> u64 {
        let hash = hash_of(place, color);
        let corner = &mut self.corners[self.index.corner_of(place)];
        self.board ^= hash;
        *corner ^= hash;
        *corner
    }

    #[inline(always)]
    fn look_up(&mut self, hash: u64) {
        if self.index.may_have(hash) {
            self.try_images(hash);
        }
    }

    /// The stones decide, so two positions with one hash cannot make a false hit.
    #[inline(never)]
    fn try_images(&mut self, hash: u64) {
        for entry in self.index.get(hash) {
            let (held, bit) = (&mut self.memory.held[entry.position], 1 << entry.image);
            let plan = self.positions[entry.position].pattern.plan();
            if *held & bit == 0 && plan.images[entry.image].holds(&self.memory.stones, entry.start)
            {
                *held |= bit;
                let found = Found::new(plan, self.moves, entry.image, entry.start);
                self.memory.finds.push((entry.position, found));
            }
        }
    }
}
