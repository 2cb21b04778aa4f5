//! An intersection of the board.

use std::fmt;

use crate::text::pad;

/// The letter that SGF has for each coordinate.
pub(crate) const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// An intersection, counted from 0 at the top left. It displays as in SGF.
///
/// ```
/// let point = kifu_go::Point::from_sgf(b"pd").unwrap();
/// assert_eq!((point.column(), point.row()), (15, 3));
/// assert_eq!(point.to_string(), "pd");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    // The row comes first, so that points sort in reading order.
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Point {
    /// The point, unless it lies outside the largest board.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Option<Point> {
        if (column as usize) < LETTERS.len() && (row as usize) < LETTERS.len() {
            Some(Point { row, column })
        } else {
            None
        }
    }

    /// The distance from the left edge.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The distance from the top edge.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub(crate) fn letters(self) -> [u8; 2] {
        [self.column, self.row].map(|coordinate| LETTERS[usize::from(coordinate)])
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [column, row] = self.letters().map(char::from);
        pad(f, format_args!("{column}{row}"))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Point({self})")
    }
}
