//! A position as bit boards.

use kifu::Color;

use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::property::moves::Move;

/// How far from a point its [`surroundings`](Stones::surroundings) reach.
pub(super) const REACH: u8 = 2;
/// The rows, and the columns, of a point's surroundings.
pub(super) const SPAN: usize = 2 * REACH as usize + 1;
/// A remainder by this changes no row, but spares it a bounds check.
const ROWS: usize = 64;

pub(super) const COLORS: [Color; 2] = [Color::Black, Color::White];

#[inline(always)]
pub(super) fn index_of(color: Color) -> usize {
    usize::from(color == Color::White)
}

/// For each row, a word for Black and one for White, with a bit for each column. Empty rows and
/// columns lie around the board, so that every point has surroundings.
#[derive(Clone, Debug)]
pub(super) struct Stones([[u64; 2]; ROWS + SPAN]);

impl Stones {
    pub(super) const NONE: Stones = Stones([[0; 2]; ROWS + SPAN]);

    pub(super) fn clear(&mut self) {
        self.0.fill([0; 2]);
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, point: Point, color: Color) {
        self.0[row_index(point.row)][index_of(color)] |= bit(point.column);
    }

    /// Adds the stone of each move, and lifts none. A point may then have both colours.
    pub(super) fn insert_all(&mut self, moves: &[Move]) {
        for played in moves {
            if let Some(point) = played.point() {
                self.insert(point, played.color());
            }
        }
    }

    #[inline]
    pub(super) fn for_each(&self, size: Size, mut visit: impl FnMut(Stone)) {
        let rows = self.rows_from(Point { row: 0, column: 0 });
        for (row, words) in (0..size.height())
            .zip(rows)
            .filter(|(_, [b, w])| b | w != 0)
        {
            for (color, mut columns) in COLORS.into_iter().zip(words) {
                while columns != 0 {
                    let column = columns.trailing_zeros() as u8;
                    columns &= columns - 1;
                    visit(Stone::on(Point { row, column }, color));
                }
            }
        }
    }

    pub(super) fn get(&self, point: Point) -> Option<Color> {
        let words = self.0[row_index(point.row)];
        let is_there = |&color: &Color| words[index_of(color)] & bit(point.column) != 0;
        COLORS.into_iter().find(is_there)
    }

    pub(super) fn set(&mut self, point: Point, stone: Option<Color>) {
        for word in &mut self.0[row_index(point.row)] {
            *word &= !bit(point.column);
        }
        if let Some(color) = stone {
            self.insert(point, color);
        }
    }

    pub(super) fn has_stone_in(&self, area: Rectangle) -> bool {
        let (first, last) = (area.top_left, area.bottom_right);
        let columns = (2 << (last.column - first.column)) - 1;
        let mut rows = self
            .rows_from(first)
            .take((last.row - first.row + 1).into());
        rows.any(|[black, white]| (black | white) & columns != 0)
    }

    /// The rows from a point's on, shifted so that their lowest bit is its column.
    #[inline(always)]
    pub(super) fn rows_from(&self, start: Point) -> impl Iterator<Item = [u64; 2]> {
        let shifted = move |words: &[u64; 2]| words.map(|word| word >> (start.column + REACH));
        self.0[row_index(start.row)..].iter().map(shifted)
    }

    /// One row of the square around a point, from the top, as [`SPAN`] bits for each colour.
    #[inline(always)]
    pub(super) fn surroundings(&self, point: Point, row: usize) -> [usize; 2] {
        let words = self.0[usize::from(point.row) % ROWS + row];
        words.map(|word| (word >> point.column) as usize % (1 << SPAN))
    }
}

#[inline(always)]
fn row_index(row: u8) -> usize {
    usize::from(row) % ROWS + usize::from(REACH)
}

#[inline(always)]
fn bit(column: u8) -> u64 {
    (1 << REACH) << column
}
