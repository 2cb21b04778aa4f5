//! A rectangle of points.

use super::point::Point;
use super::size::Size;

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

    /// The value that FF\[4\] has for it: `aa:cc`, or `aa` if it is one point.
    pub(crate) fn to_sgf(self) -> String {
        if self.top_left == self.bottom_right {
            self.top_left.to_string()
        } else {
            format!("{}:{}", self.top_left, self.bottom_right)
        }
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.top_left.row..=self.bottom_right.row).contains(&point.row)
            && (self.top_left.column..=self.bottom_right.column).contains(&point.column)
    }

    /// Those of its points that lie on a board of this size, in reading order.
    pub fn points(self, size: Size) -> impl Iterator<Item = Point> {
        let rows = self.top_left.row..size.height().min(self.bottom_right.row + 1);
        let columns = self.top_left.column..size.width().min(self.bottom_right.column + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| Point { row, column }))
    }
}
