//! A set of points.

use std::fmt;

use super::point::Point;
use super::size::Size;

/// A word for each row, with a bit for each column.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PointSet([u64; Size::MAX as usize]);

impl PointSet {
    pub(crate) const fn new() -> PointSet {
        PointSet([0; Size::MAX as usize])
    }

    /// Tells whether the point is new.
    pub(crate) fn insert(&mut self, point: Point) -> bool {
        let is_new = !self.contains(point);
        self.0[usize::from(point.row)] |= 1 << point.column;
        is_new
    }

    pub(crate) fn remove(&mut self, point: Point) {
        self.0[usize::from(point.row)] &= !(1 << point.column);
    }

    pub(crate) fn set(&mut self, point: Point, is_member: bool) {
        self.remove(point);
        self.0[usize::from(point.row)] |= u64::from(is_member) << point.column;
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.row)] & (1 << point.column) != 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&row| row == 0)
    }

    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The points in reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        (0..).zip(self.0).flat_map(|(row, mut columns)| {
            std::iter::from_fn(move || {
                let column = (columns != 0).then(|| columns.trailing_zeros() as u8)?;
                columns &= columns - 1;
                Some(Point { row, column })
            })
        })
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::new();
        set.extend(points);
        set
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.points()).finish()
    }
}
