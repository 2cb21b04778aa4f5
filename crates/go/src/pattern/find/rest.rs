//! Whether a corner or a whole board can still come to hold, judged from the moves to come.
//!
//! Counting stones would not do, since captures can bring any position back. But a stone beside a
//! point that is never played on is never captured. Where a pattern wants such a stone's point
//! empty, it cannot hold again. Nor can it where it wants a stone that is never played.

use super::image::Image;
use super::stones::Stones;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::property::moves::Move;

#[derive(Debug)]
pub(super) struct RestOfGame {
    size: Size,
    /// The stones that are on the board, or are still to be played.
    ever: Stones,
    /// For each row, the points that have a neighbour which stays empty.
    lasting: [u64; Size::MAX as usize],
}

impl RestOfGame {
    /// `moves` must be all that is left of the game, with no setup between them.
    #[inline]
    pub(super) fn new(stones: &Stones, size: Size, moves: &[Move]) -> RestOfGame {
        let mut ever = stones.clone();
        ever.insert_all(moves);
        let (mut lasting, columns) = ([0; Size::MAX as usize], (1 << size.width()) - 1);
        let rows = ever.rows_from(Point { row: 0, column: 0 });
        let mut empty = (rows.take(size.height().into())).map(|[b, w]| !(b | w) & columns);
        let (mut above, mut here) = (0, empty.next().unwrap_or(0));
        for lasting in &mut lasting[..size.height().into()] {
            let below = empty.next().unwrap_or(0);
            *lasting = above | here << 1 | here >> 1 | below;
            (above, here) = (here, below);
        }
        drop(empty);
        RestOfGame {
            size,
            ever,
            lasting,
        }
    }

    /// Whether a stone that is never captured stands on one of these columns of each row.
    #[inline]
    pub(super) fn has_lasting_stone(&self, rows: &[u64], stones: &Stones) -> bool {
        let stones = stones.rows_from(Point { row: 0, column: 0 });
        let mut rows = rows.iter().zip(&self.lasting).zip(stones);
        rows.any(|((columns, lasting), [black, white])| columns & lasting & (black | white) != 0)
    }

    /// The one place of a [fixed](crate::pattern::shape::Shape::is_fixed) image, unless it is
    /// certain not to hold there after any later move.
    #[inline]
    pub(super) fn place_left(&self, image: &Image, stones: &Stones) -> Option<Point> {
        let [mut rows, mut columns] = image.shape.starts(self.size);
        let (row, column) = (rows.next()?, columns.next()?);
        let start = Point { row, column };
        let mut rows = (image.rows.iter().zip(&self.lasting[row.into()..]))
            .zip(stones.rows_from(start).zip(self.ever.rows_from(start)));
        let may_hold = rows.all(|((masks, lasting), (now, ever))| {
            let missing = (masks.required[0] & !ever[0]) | (masks.required[1] & !ever[1]);
            let staying = (now[0] | now[1]) & lasting >> column;
            missing | (masks.empty() & staying) == 0
        });
        may_hold.then_some(start)
    }
}
