//! Points, rectangles of points and moves, as SGF writes them for Go.

use std::fmt;
use std::num::NonZeroU32;

use kifu::Color;

use crate::Size;

const LETTERS: &[u8; Size::MAX as usize] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The coordinate that each byte stands for. Other bytes lie outside every board.
const COORDINATES: [u8; 256] = {
    let mut table = [u8::MAX; 256];
    let mut coordinate = 0;
    while coordinate < Size::MAX {
        table[LETTERS[coordinate as usize] as usize] = coordinate;
        coordinate += 1;
    }
    table
};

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
        if column < Size::MAX && row < Size::MAX {
            Some(Point { row, column })
        } else {
            None
        }
    }

    /// Reads two letters. Line breaks and other white space that a writer wrapped into the value
    /// are passed over.
    pub fn from_sgf(raw: &[u8]) -> Option<Point> {
        let mut letters = significant(raw);
        match (letters.next(), letters.next(), letters.next()) {
            (Some(column), Some(row), None) => Point::from_letters(column, row),
            _ => None,
        }
    }

    #[inline]
    fn from_letters(column: u8, row: u8) -> Option<Point> {
        Point::new(
            COORDINATES[usize::from(column)],
            COORDINATES[usize::from(row)],
        )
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
        write!(f, "{column}{row}")
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Point({self})")
    }
}

/// A value without its white space and the backslashes of soft line breaks.
pub(crate) fn significant(raw: &[u8]) -> impl Iterator<Item = u8> {
    raw.iter()
        .copied()
        .filter(|&byte| !byte.is_ascii_whitespace() && byte != b'\\')
}

/// Splits at the first colon. A point holds no escapes, so this needs no charset.
pub(crate) fn split_pair(raw: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = raw.iter().position(|&byte| byte == b':')?;
    Some((&raw[..colon], &raw[colon + 1..]))
}

/// Reads `aa:cc`.
pub(crate) fn point_pair(raw: &[u8]) -> Option<(Point, Point)> {
    let (first, second) = split_pair(raw)?;
    Point::from_sgf(first).zip(Point::from_sgf(second))
}

/// One value of a list of points: a single point, or the range between two corners.
///
/// ```
/// use kifu_go::{Rectangle, Size};
///
/// let range = Rectangle::from_sgf(b"aa:bb").unwrap();
/// let points: Vec<_> = range.points(Size::STANDARD).map(|point| point.to_string()).collect();
/// assert_eq!(points, ["aa", "ba", "ab", "bb"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    pub(crate) top_left: Point,
    pub(crate) bottom_right: Point,
}

impl Rectangle {
    /// The rectangle with these opposite corners, in any order.
    pub fn new(a: Point, b: Point) -> Rectangle {
        Rectangle {
            top_left: Point {
                row: a.row.min(b.row),
                column: a.column.min(b.column),
            },
            bottom_right: Point {
                row: a.row.max(b.row),
                column: a.column.max(b.column),
            },
        }
    }

    /// Reads `aa` or `aa:cc`.
    pub fn from_sgf(raw: &[u8]) -> Option<Rectangle> {
        let (a, b) = match Point::from_sgf(raw) {
            Some(point) => (point, point),
            None => point_pair(raw)?,
        };
        Some(Rectangle::new(a, b))
    }

    /// Those of its points that lie on a board of this size, in reading order.
    pub fn points(self, size: Size) -> impl Iterator<Item = Point> {
        let rows = self.top_left.row..size.height().min(self.bottom_right.row + 1);
        let columns = self.top_left.column..size.width().min(self.bottom_right.column + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| Point { row, column }))
    }
}

/// Where a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A point of the board.
    Point(Point),
    /// A pass: a blank value, the word `pass`, or `tt` on boards up to 19 by 19.
    Pass,
    /// A point that this board does not have.
    OffBoard(Point),
    /// Neither a point nor a pass.
    Unreadable,
}

impl Target {
    /// Reads the value of a `B` or `W` property.
    pub fn from_sgf(raw: &[u8], size: Size) -> Target {
        const TT: Point = Point {
            row: 19,
            column: 19,
        };
        match Point::from_sgf(raw) {
            Some(point) if size.contains(point) => Target::Point(point),
            Some(TT) if size.width() <= 19 && size.height() <= 19 => Target::Pass,
            Some(point) => Target::OffBoard(point),
            None if significant(raw).next().is_none() => Target::Pass,
            None if raw.trim_ascii().eq_ignore_ascii_case(b"pass") => Target::Pass,
            None => Target::Unreadable,
        }
    }
}

/// A move as the record gives it, legal or not.
// One word, from the top: flags, row, column. A struct of bytes makes a check a tenth slower.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

impl Move {
    const MARK: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();
    const WHITE: u32 = 1 << 16;
    const PASS: u32 = 1 << 17;
    const OFF_BOARD: u32 = 1 << 18;
    const UNREADABLE: u32 = 1 << 19;

    /// Reads the value of a `B` or `W` property.
    #[inline]
    pub(crate) fn read(color: Color, raw: &[u8], size: Size) -> Move {
        let bits = if let [column, row] = *raw
            && let Some(point) = Point::from_letters(column, row)
            && size.contains(point)
        {
            Move::point_bits(point)
        } else {
            Move::unusual_bits(raw, size)
        };
        Move(
            Move::MARK
                | bits
                | if color == Color::White {
                    Move::WHITE
                } else {
                    0
                },
        )
    }

    fn point_bits(point: Point) -> u32 {
        u32::from(point.row) << 8 | u32::from(point.column)
    }

    #[cold]
    fn unusual_bits(raw: &[u8], size: Size) -> u32 {
        match Target::from_sgf(raw, size) {
            Target::Point(point) => Move::point_bits(point),
            Target::OffBoard(point) => Move::point_bits(point) | Move::OFF_BOARD,
            Target::Pass => Move::PASS,
            Target::Unreadable => Move::UNREADABLE,
        }
    }

    /// Who plays.
    #[inline]
    pub fn color(self) -> Color {
        if self.0.get() & Move::WHITE == 0 {
            Color::Black
        } else {
            Color::White
        }
    }

    /// Where the move goes.
    #[inline]
    pub fn target(self) -> Target {
        let bits = self.0.get();
        let point = Point {
            row: (bits >> 8) as u8,
            column: bits as u8,
        };
        match bits & (Move::PASS | Move::OFF_BOARD | Move::UNREADABLE) {
            0 => Target::Point(point),
            Move::PASS => Target::Pass,
            Move::OFF_BOARD => Target::OffBoard(point),
            _ => Target::Unreadable,
        }
    }

    /// The point of the board that gets a stone, if any does.
    #[inline]
    pub fn point(self) -> Option<Point> {
        match self.target() {
            Target::Point(point) => Some(point),
            _ => None,
        }
    }

    /// Whether a move by `color` takes the place of one read earlier in the same node. A node has
    /// one move, and the order of its properties means nothing, so of `B` and `W` it is always `B`.
    #[inline]
    pub(crate) fn displaces(color: Color, earlier: Option<Move>) -> bool {
        earlier.is_none_or(|earlier| (earlier.color(), color) == (Color::White, Color::Black))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Move")
            .field(&self.color())
            .field(&self.target())
            .finish()
    }
}

pub(crate) fn opponent(color: Color) -> Color {
    match color {
        Color::Black => Color::White,
        Color::White => Color::Black,
    }
}

pub(crate) fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}
