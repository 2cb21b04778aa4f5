//! The values of `AR` and `LN`.

use std::fmt;

use kifu::ValueBuf;

use super::points::point_pair;
use crate::board::point::Point;
use crate::text::pad;

/// An arrow or a line between two different points. It displays as its value in SGF.
///
/// ```
/// let arrow = kifu_go::Line::from_sgf(b"pd:dp").unwrap();
/// assert_eq!(kifu_go::Line::new(arrow.to(), arrow.from()).unwrap().to_string(), "dp:pd");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    from: Point,
    to: Point,
}

impl Line {
    /// The line, unless its ends are the same.
    pub fn new(from: Point, to: Point) -> Option<Line> {
        (from != to).then_some(Line { from, to })
    }

    /// Reads a value of `AR` or `LN`.
    pub fn from_sgf(raw: &[u8]) -> Option<Line> {
        let (from, to) = point_pair(raw)?;
        Line::new(from, to)
    }

    /// Where it starts.
    pub const fn from(self) -> Point {
        self.from
    }

    /// Where it ends, which is an arrow's head.
    pub const fn to(self) -> Point {
        self.to
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}:{}", self.from, self.to))
    }
}

impl From<Line> for ValueBuf {
    fn from(line: Line) -> ValueBuf {
        line.to_string().into()
    }
}
