//! The points that each colour ever held, which rule out most games for a corner or a whole board.

use super::stones::index_of;
use crate::board::point::Point;
use crate::board::stone::Stone;

const WORDS: usize = 16;

/// A bit for each stone. On a board larger than 19 by 19, some stones share theirs.
#[derive(Clone, Debug, Default)]
pub(super) struct EverPlaced([u64; WORDS]);

impl EverPlaced {
    #[inline(always)]
    pub(super) fn bit(stone: Stone) -> u16 {
        let Point { row, column } = stone.place().point();
        2 * (19 * u16::from(row) + u16::from(column)) + index_of(stone.color()) as u16
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, stone: Stone) {
        let bit = usize::from(EverPlaced::bit(stone));
        self.0[bit / 64 % WORDS] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub(super) fn has(&self, bit: u16) -> bool {
        self.0[usize::from(bit) / 64 % WORDS] & (1 << (bit % 64)) != 0
    }
}
