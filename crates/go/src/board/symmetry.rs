//! The eight ways to turn or mirror a board.

use super::point::Point;
use super::size::Size;

const MIRRORS_COLUMNS: u8 = 1;
const MIRRORS_ROWS: u8 = 2;
const TRANSPOSES: u8 = 4;

/// One of the eight ways to turn or mirror a board.
///
/// ```
/// use kifu_go::{Point, Size, Symmetry};
///
/// let point: Point = "pd".parse()?;
/// let turned = Symmetry::CLOCKWISE_90.apply(point, Size::STANDARD);
/// assert_eq!(turned.to_string(), "pp");
/// # Ok::<(), kifu_go::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Leaves the board as it is.
    pub const IDENTITY: Symmetry = Symmetry(0);
    /// A quarter turn, which takes the top left to the top right.
    pub const CLOCKWISE_90: Symmetry = Symmetry(MIRRORS_ROWS | TRANSPOSES);
    /// A half turn.
    pub const CLOCKWISE_180: Symmetry = Symmetry(MIRRORS_COLUMNS | MIRRORS_ROWS);
    /// Three quarter turns, which take the top left to the bottom left.
    pub const CLOCKWISE_270: Symmetry = Symmetry(MIRRORS_COLUMNS | TRANSPOSES);
    /// Swaps left and right.
    pub const MIRROR: Symmetry = Symmetry(MIRRORS_COLUMNS);

    /// All eight, in the order of their [`index`](Self::index).
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// The symmetry with this [`index`](Self::index), from 0 to 7.
    pub fn new(index: u8) -> Option<Symmetry> {
        Symmetry::ALL.get(usize::from(index)).copied()
    }

    /// Those that keep a board's shape: all eight if it is square, and else the first four.
    pub fn of(size: Size) -> impl ExactSizeIterator<Item = Symmetry> + Clone {
        let count = if size.side().is_some() { 8 } else { 4 };
        (0..count).map(Symmetry)
    }

    /// The sum of 1 if it swaps left and right, 2 if it swaps top and bottom, and 4 if it then
    /// swaps rows with columns.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Where a point of a board of this size goes. A point that is not on the board stays where it
    /// is.
    #[inline]
    pub fn apply(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let Point {
            mut row,
            mut column,
        } = point;
        if self.has(MIRRORS_COLUMNS) {
            column = size.width() - 1 - column;
        }
        if self.has(MIRRORS_ROWS) {
            row = size.height() - 1 - row;
        }
        if self.has(TRANSPOSES) {
            (row, column) = (column, row);
        }
        Point { row, column }
    }

    /// The size of such a board afterwards.
    pub fn apply_to_size(self, size: Size) -> Size {
        if self.has(TRANSPOSES) {
            size.transposed()
        } else {
            size
        }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        match self {
            Symmetry::CLOCKWISE_90 => Symmetry::CLOCKWISE_270,
            Symmetry::CLOCKWISE_270 => Symmetry::CLOCKWISE_90,
            _ => self,
        }
    }

    /// This symmetry, followed by another.
    #[must_use]
    pub fn then(self, next: Symmetry) -> Symmetry {
        // After a transposition, what `next` does to the columns it does to the original's rows.
        let is_crossed =
            self.has(TRANSPOSES) && next.has(MIRRORS_COLUMNS) != next.has(MIRRORS_ROWS);
        Symmetry(self.0 ^ next.0 ^ (u8::from(is_crossed) * (MIRRORS_COLUMNS | MIRRORS_ROWS)))
    }

    /// Whether it makes rows of columns.
    pub(crate) fn transposes(self) -> bool {
        self.has(TRANSPOSES)
    }

    #[inline]
    fn has(self, step: u8) -> bool {
        self.0 & step != 0
    }
}
