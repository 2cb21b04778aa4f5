//! Keeps the liberties of every stone in a snapshot, by counting again around the points that change.

use std::hint::select_unpredictable;

use super::snapshot::{LIBERTIES, index_of};
use crate::board::Board;
use crate::board::cell::{CELLS, EMPTY, Place};

/// Room for every stone. A remainder by a power of two is quicker than a bounds check.
const QUEUE: usize = 4096;
/// Walks have even numbers, and this is added for the stones of one that covered its whole chain.
const WHOLE: u32 = 1;

#[derive(Debug)]
pub(super) struct Liberties {
    /// A chain with more is said to have this many.
    enough: u8,
    /// For each cell, the number of the last walk that met it.
    met_by: Box<[u32; CELLS]>,
    walk: u32,
    queue: Box<[Place; QUEUE]>,
}

impl Liberties {
    pub(super) fn new(enough: u8) -> Liberties {
        Liberties {
            enough,
            met_by: Box::new([0; CELLS]),
            walk: 0,
            queue: Box::new([Place::NOWHERE; QUEUE]),
        }
    }

    /// What a new stone is taken to have until it is counted.
    pub(super) fn enough(&self) -> u8 {
        self.enough
    }

    /// Brings the liberties in a snapshot's `points` up to date. Its stones are those of the board.
    pub(super) fn update(&mut self, board: &Board, changed: &[Place], points: &mut [u8]) {
        if self.walk > u32::MAX / 2 {
            self.met_by.fill(0);
            self.walk = 0;
        }
        let earlier = self.walk | WHOLE;
        for &place in changed {
            let [up, left, right, down] = place.neighbours().map(Place::at);
            let around = [place, up, left, right, down];
            // Where the stones are cannot be predicted, so one loop takes only those.
            let mut stones = around.iter().rev().fold(0u32, |stones, &place| {
                stones << 1 | u32::from(board.cell(place) > EMPTY)
            });
            while stones != 0 {
                let stone = around[stones.trailing_zeros() as usize];
                stones &= stones - 1;
                self.count(board, stone, earlier, points);
            }
        }
    }

    /// Counts the liberties of a stone's chain, unless a walk after `earlier` has done so.
    ///
    /// If the stone had enough and still has, the walk ends early. Any part of the chain that had
    /// fewer lies beside a change too, and gets a walk of its own.
    #[inline]
    fn count(&mut self, board: &Board, start: Place, earlier: u32, points: &mut [u8]) {
        let (color, size) = (board.cell(start), board.size());
        let had_enough = points[index_of(start.point(), size)] & LIBERTIES == self.enough;
        let met_by = self.met_by[start.index()];
        if met_by > earlier && (had_enough || met_by & WHOLE != 0) {
            return;
        }
        self.walk += 2;
        let (walk, enough) = (self.walk, u32::from(self.enough));
        let most = if had_enough { enough } else { u32::MAX };
        let (mut next, mut end, mut found) = (0, 1, 0);
        self.queue[0] = start;
        self.met_by[start.index()] = walk;
        while next < end {
            for index in self.queue[next % QUEUE].neighbours() {
                let cell = board.cell(Place::at(index));
                let is_met = (cell == color) | (cell == EMPTY);
                let is_new = self.met_by[index] != walk;
                // Every neighbour is written, with no branch, but only a new one to any effect.
                self.met_by[select_unpredictable(is_met, index, Place::NOWHERE.index())] = walk;
                self.queue[end % QUEUE] = Place::at(index);
                end += usize::from(is_new & (cell == color));
                found += u32::from(is_new & (cell == EMPTY));
            }
            if found >= most {
                return;
            }
            next += 1;
        }
        for stone in &self.queue[..end] {
            let point = &mut points[index_of(stone.point(), size)];
            *point = *point & !LIBERTIES | found.min(enough) as u8;
            self.met_by[stone.index()] = walk | WHOLE;
        }
    }
}
