//! Connected points that hold the same: chains with their liberties, and territory.

use kifu::Color;

use super::Board;
use super::cell::{EDGE, Place};
use super::point::Point;
use super::set::PointSet;

/// Connected points that hold the same, and the other points beside them.
struct Region {
    inside: PointSet,
    border: PointSet,
}

impl Board {
    /// The stones that are connected to the one on this point, in reading order. There are none if
    /// the point has no stone.
    pub fn chain(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let chain = self.get(point).map(|_| self.region(point).inside);
        chain.unwrap_or(PointSet::new()).points()
    }

    /// The empty points beside the [`chain`](Self::chain) on this point, in reading order.
    ///
    /// ```
    /// let game = kifu::games(b"(;SZ[3];B[aa];W[bb];B[ab])").next().unwrap()?;
    /// let mut replay = kifu_go::Replay::new();
    /// let board = replay.final_position(&game)?;
    /// let corner = kifu_go::Point::new(0, 0).unwrap();
    /// assert_eq!((board.chain(corner).count(), board.liberties(corner).count()), (2, 2));
    /// # Ok::<(), kifu_go::Error>(())
    /// ```
    pub fn liberties(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let mut liberties = PointSet::new();
        if self.get(point).is_some() {
            let border = self.region(point).border.points();
            liberties.extend(border.filter(|&beside| self.get(beside).is_none()));
        }
        liberties.points()
    }

    /// Black's area less White's, without komi. A player's area is their stones and the empty
    /// regions that touch only those. Every stone counts as alive.
    pub fn area_score(&self) -> i32 {
        let mut score = self.count(Color::Black) as i32 - self.count(Color::White) as i32;
        let mut seen = PointSet::new();
        for point in self.size.points() {
            if self.get(point).is_none() && !seen.contains(point) {
                let Region { inside, border } = self.region(point);
                let touches = |color| border.points().any(|stone| self.get(stone) == Some(color));
                let sign = i32::from(touches(Color::Black)) - i32::from(touches(Color::White));
                score += sign * inside.len() as i32;
                seen.extend(inside.points());
            }
        }
        score
    }

    /// `start` must be on the board.
    fn region(&self, start: Point) -> Region {
        let (mut inside, mut border) = (PointSet::new(), PointSet::new());
        let content = self.cell(Place::of(start));
        inside.insert(start);
        let mut unvisited = vec![start];
        while let Some(point) = unvisited.pop() {
            for index in Place::of(point).neighbours() {
                let (cell, beside) = (self.cells[index], Place::at(index).point());
                if cell == content {
                    unvisited.extend(inside.insert(beside).then_some(beside));
                } else if cell != EDGE {
                    border.insert(beside);
                }
            }
        }
        Region { inside, border }
    }
}
