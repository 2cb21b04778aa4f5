//! How a board is laid out in an array.

use kifu::Color;

use super::point::Point;

/// The distance between rows. The cells that a board does not use are its edge.
const STRIDE: usize = 64;
const PLACES: usize = STRIDE * STRIDE;
/// The cells before the first place and after the last, so that every place has four neighbours.
const MARGIN: usize = STRIDE;
/// The length of an array with an entry for each cell.
pub(crate) const CELLS: usize = MARGIN + PLACES + MARGIN;

/// What a point holds. A sum of four cells has the number of empty ones in its low bits.
pub(crate) type Cell = u8;
pub(super) const EDGE: Cell = 0;
pub(crate) const EMPTY: Cell = 1;
pub(super) const BLACK: Cell = 8;
pub(super) const WHITE: Cell = 16;

#[inline]
pub(crate) fn cell_of(stone: Option<Color>) -> Cell {
    match stone {
        None => EMPTY,
        Some(Color::Black) => BLACK,
        Some(Color::White) => WHITE,
    }
}

/// How many of these cells are empty.
#[inline]
pub(super) fn count_empty(cells: [Cell; 4]) -> i32 {
    i32::from(cells.into_iter().fold(0, Cell::wrapping_add) % BLACK)
}

/// A point, in the form that indexes an array of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(u16);

impl Place {
    /// A place that no board has.
    pub(crate) const NOWHERE: Place = Place(PLACES as u16 - 1);

    #[inline]
    pub(crate) fn of(point: Point) -> Place {
        Place(u16::from(point.row) * STRIDE as u16 + u16::from(point.column))
    }

    /// The place that the low bits of a word hold.
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Place {
        Place(bits as u16 % PLACES as u16)
    }

    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.0.into()
    }

    /// The [`bits`](Self::bits) of the place in this column and row.
    #[inline]
    pub(crate) fn bits_of(column: u32, row: u32) -> u32 {
        row * STRIDE as u32 + column
    }

    #[inline]
    pub(crate) fn point(self) -> Point {
        Point {
            row: (self.0 / STRIDE as u16) as u8,
            column: (self.0 % STRIDE as u16) as u8,
        }
    }

    /// The place of a cell that is on the board.
    #[inline]
    pub(crate) fn at(index: usize) -> Place {
        Place(index.wrapping_sub(MARGIN) as u16)
    }

    /// The index of a row's first cell.
    pub(super) fn row_start(row: u8) -> usize {
        MARGIN + usize::from(row) * STRIDE
    }

    /// The remainder changes nothing, but spares this cell and its neighbours a bounds check.
    #[inline]
    pub(crate) fn index(self) -> usize {
        MARGIN + usize::from(self.0) % PLACES
    }

    /// The indices of the four cells around this one.
    #[inline]
    pub(crate) fn neighbours(self) -> [usize; 4] {
        let index = self.index();
        [index - STRIDE, index - 1, index + 1, index + STRIDE]
    }
}
