//! A rectangle of points.

use std::fmt;

use super::point::Point;
use super::set::PointSet;
use super::size::Size;
use crate::text::pad;

/// One value of a list of points: a single point, or the range between two corners. It displays as
/// in SGF: `aa:cc`, or `aa` if it is one point.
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

    /// Rectangles that hold each of these points once, and no other: a list of points as FF\[4\]
    /// compresses it.
    ///
    /// ```
    /// let points = ["aa", "ba", "ab", "bb", "pd"].map(|point| point.parse().unwrap());
    /// let values = kifu_go::Rectangle::cover(points);
    /// assert_eq!(values.iter().map(ToString::to_string).collect::<Vec<_>>(), ["aa:bb", "pd"]);
    /// ```
    pub fn cover(points: impl IntoIterator<Item = Point>) -> Vec<Rectangle> {
        let (mut left, mut cover) = (PointSet::from_iter(points), Vec::new());
        for start in left.points() {
            let is_left = |column, row| Point::new(column, row).is_some_and(|at| left.contains(at));
            if !is_left(start.column, start.row) {
                continue;
            }
            let mut end = start;
            while is_left(end.column + 1, start.row) {
                end.column += 1;
            }
            while (start.column..=end.column).all(|column| is_left(column, end.row + 1)) {
                end.row += 1;
            }
            let range = Rectangle::new(start, end);
            for point in range.points(Size::LARGEST) {
                left.remove(point);
            }
            cover.push(range);
        }
        cover
    }

    /// The corner with the least row and column.
    pub const fn top_left(self) -> Point {
        self.top_left
    }

    /// The corner with the greatest row and column.
    pub const fn bottom_right(self) -> Point {
        self.bottom_right
    }

    /// Whether the point is one of its own.
    pub fn contains(self, point: Point) -> bool {
        (self.top_left.row..=self.bottom_right.row).contains(&point.row)
            && (self.top_left.column..=self.bottom_right.column).contains(&point.column)
    }

    /// A point of its own, counted from its top left.
    #[inline]
    pub(crate) fn offset_of(self, point: Point) -> Option<Point> {
        self.contains(point).then(|| Point {
            row: point.row - self.top_left.row,
            column: point.column - self.top_left.column,
        })
    }

    /// The point of which this is the [offset](Self::offset_of).
    pub(crate) fn point_at(self, offset: Point) -> Point {
        Point {
            row: self.top_left.row + offset.row,
            column: self.top_left.column + offset.column,
        }
    }

    /// Those of its points that lie on a board of this size, in reading order.
    pub fn points(self, size: Size) -> impl Iterator<Item = Point> {
        let rows = self.top_left.row..size.height().min(self.bottom_right.row + 1);
        let columns = self.top_left.column..size.width().min(self.bottom_right.column + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| Point { row, column }))
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.top_left == self.bottom_right {
            self.top_left.fmt(f)
        } else {
            pad(f, format_args!("{}:{}", self.top_left, self.bottom_right))
        }
    }
}
