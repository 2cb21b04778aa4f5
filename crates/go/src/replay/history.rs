//! The positions of the current line, as hashes, for superko.

use kifu::Color;

use crate::board::cell::{CELLS, Cell, Place, cell_of};
use crate::board::rules::Superko;

/// How far back a repetition is looked for. It keeps time linear, and real cycles are of 4 to 8.
const WINDOW: usize = 1000;

/// The lowest bit of a hash says who moved last.
const MOVER: u64 = 1;

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Each is the one before it, XOR a key for each stone that came or went.
    hashes: Vec<u64>,
    /// A bit for each point that has lost a stone in this game. Only a move on such a point can
    /// bring a position back, so most moves need no search.
    vacated: [u64; CELLS / 64],
    restarts: u64,
}

impl History {
    pub(super) fn new() -> History {
        History {
            hashes: Vec::new(),
            vacated: [0; CELLS / 64],
            restarts: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.hashes.clear();
        self.vacated.fill(0);
        self.restarts = 0;
    }

    pub(super) fn len(&self) -> usize {
        self.hashes.len()
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.hashes.truncate(len);
    }

    #[cold]
    pub(super) fn forget_old(&mut self) {
        self.hashes
            .drain(..self.hashes.len().saturating_sub(WINDOW + 1));
    }

    /// A copy of as much as a search looks at.
    pub(super) fn recent(&self) -> History {
        History {
            hashes: self.hashes[self.hashes.len().saturating_sub(WINDOW + 1)..].to_vec(),
            ..*self
        }
    }

    /// Begins with a position that equals none before it, in which `next` is to move.
    pub(super) fn restart(&mut self, next: Color) {
        self.restarts += 1;
        self.push(scramble(self.restarts << 32), !next);
    }

    pub(super) fn push_pass(&mut self, mover: Color) {
        self.push(self.current(), mover);
    }

    pub(super) fn push_move(&mut self, mover: Color, place: Place, lifted: &[Place], color: Cell) {
        let mut hash = self.current() ^ key(place, cell_of(Some(mover)));
        for &stone in lifted {
            hash ^= key(stone, color);
            self.vacated[stone.index() / 64] |= 1 << (stone.index() % 64);
        }
        self.push(hash, mover);
    }

    /// Whether the move at `place`, which was pushed last, brought back an earlier position.
    pub(super) fn repeats(&self, place: Place, superko: Superko) -> bool {
        if self.vacated[place.index() / 64] & (1 << (place.index() % 64)) == 0 {
            return false;
        }
        let Some((&current, earlier)) = self.hashes.split_last() else {
            return false;
        };
        let ignored = if superko == Superko::Positional {
            MOVER
        } else {
            0
        };
        earlier
            .iter()
            .rev()
            .take(WINDOW)
            .any(|&hash| hash | ignored == current | ignored)
    }

    fn current(&self) -> u64 {
        self.hashes.last().copied().unwrap_or(0)
    }

    fn push(&mut self, hash: u64, mover: Color) {
        self.hashes
            .push(hash & !MOVER | u64::from(mover == Color::White));
    }
}

/// What a stone adds to the hash of a position.
#[inline]
pub(crate) fn key(place: Place, cell: Cell) -> u64 {
    scramble((place.index() as u64) << 8 | u64::from(cell))
}

/// SplitMix64's finaliser.
#[inline]
fn scramble(seed: u64) -> u64 {
    let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
