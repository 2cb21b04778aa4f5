//! Points, ranges and pairs of points as values.

use std::str::FromStr;

use kifu::properties::ValueType;
use kifu::{Value, ValueBuf};

use crate::board::point::{LETTERS, Point};
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::error::ParseError;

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

/// The point that two letters name, if this board has it.
#[inline]
pub(crate) fn point_on(size: Size, column: u8, row: u8) -> Option<Point> {
    let [column, row] = [column, row].map(|letter| COORDINATES[usize::from(letter)]);
    Some(Point { row, column }).filter(|&point| size.contains(point))
}

impl Point {
    /// Reads two letters. Line breaks and other white space that a writer wrapped into the value
    /// are passed over.
    pub fn from_sgf(raw: &[u8]) -> Option<Point> {
        if let [column, row] = *raw {
            return point_on(Size::LARGEST, column, row);
        }
        let mut letters = significant(raw);
        match (letters.next(), letters.next(), letters.next()) {
            (Some(column), Some(row), None) => point_on(Size::LARGEST, column, row),
            _ => None,
        }
    }
}

/// Reads SGF's two letters, such as `pd`. For `Q16`, see [`Point::from_gtp`].
impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Point, ParseError> {
        Point::from_sgf(text.as_bytes()).ok_or(ParseError::expected("two letters, such as pd"))
    }
}

impl Rectangle {
    /// Reads `aa` or `aa:cc`.
    #[inline]
    pub fn from_sgf(raw: &[u8]) -> Option<Rectangle> {
        let (a, b) = match Point::from_sgf(raw) {
            Some(point) => (point, point),
            None => point_pair(raw)?,
        };
        Some(Rectangle::new(a, b))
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

/// Reads the point of `aa:text`, which takes no decoding.
pub(crate) fn labelled_point(raw: &[u8]) -> Option<Point> {
    Point::from_sgf(split_pair(raw)?.0)
}

/// Before FF\[4\], the two values of `VW` are the corners of a rectangle.
pub(crate) fn old_view(values: &[Value<'_>]) -> Option<Rectangle> {
    let [first, second] = values else { return None };
    let corner = |value: &Value<'_>| Point::from_sgf(value.raw());
    Some(Rectangle::new(corner(first)?, corner(second)?))
}

/// The first and last point that a value of this type names. They are the same for a label or a
/// single point.
pub(crate) fn ends(value_type: ValueType, raw: &[u8]) -> Option<(Point, Point)> {
    let single = |point| (point, point);
    match value_type {
        ValueType::Point | ValueType::Stone => {
            Point::from_sgf(raw).map(single).or_else(|| point_pair(raw))
        }
        ValueType::PointPair => point_pair(raw).filter(|(from, to)| from != to),
        ValueType::Label => labelled_point(raw).map(single),
        _ => None,
    }
}

impl From<Point> for ValueBuf {
    fn from(point: Point) -> ValueBuf {
        String::from_iter(point.letters().map(char::from)).into()
    }
}

impl From<Rectangle> for ValueBuf {
    fn from(range: Rectangle) -> ValueBuf {
        if range.top_left == range.bottom_right {
            range.top_left.into()
        } else {
            range.to_string().into()
        }
    }
}
