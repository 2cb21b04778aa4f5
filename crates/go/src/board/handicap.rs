//! Where handicap stones go, and when a record implies them.

use kifu::Color;

use super::point::Point;
use super::set::PointSet;
use super::size::Size;

/// How a line of play starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub(crate) handicap: u32,
    /// Whether any stones are listed.
    pub(crate) has_stones: bool,
    /// Who makes the first move, or if there is none, whose turn `PL` says that it is.
    pub(crate) first: Option<Color>,
}

impl Start {
    /// The handicap stones that the record leaves out because they go on the usual points.
    pub(crate) fn implied_stones(
        self,
        size: Size,
        third: ThirdStone,
    ) -> Option<impl Iterator<Item = Point>> {
        let is_implied = !self.has_stones && self.first == Some(Color::White);
        is_implied.then(|| size.handicap_points_with(self.handicap, third))?
    }
}

/// Where the third of three handicap stones goes. From four on, both corners have one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ThirdStone {
    /// As in Japan.
    #[default]
    BottomRight,
    /// As in GTP, and on Tygem.
    TopLeft,
}

impl ThirdStone {
    /// This corner, or the other one if the game shows that this one is empty: it plays there
    /// first, when a stone there cannot have been captured yet.
    pub(crate) fn unless_played_on(
        self,
        size: Size,
        moves: impl Iterator<Item = Point>,
    ) -> ThirdStone {
        let other = match self {
            ThirdStone::BottomRight => ThirdStone::TopLeft,
            ThirdStone::TopLeft => ThirdStone::BottomRight,
        };
        let point_of = |third| size.handicap_points_with(3, third)?.last();
        let (Some(own), Some(other_point)) = (point_of(self), point_of(other)) else {
            return self;
        };
        let mut around = PointSet::new();
        for point in moves.take_while(|&point| point != other_point) {
            match point.row.abs_diff(own.row) + point.column.abs_diff(own.column) {
                0 => return other,
                1 if around.insert(point) && around.len() == 4 => break,
                _ => {}
            }
        }
        self
    }
}

impl Size {
    /// The traditional places of so many handicap stones, if this board has them. Two to four need
    /// sides of 7 or more, and five to nine need odd sides of 9 or more.
    pub fn handicap_points(self, stones: u32) -> Option<impl Iterator<Item = Point>> {
        self.handicap_points_with(stones, ThirdStone::default())
    }

    pub(crate) fn handicap_points_with(
        self,
        stones: u32,
        third: ThirdStone,
    ) -> Option<impl Iterator<Item = Point>> {
        // Which of the three lines each stone is on, from the left and from the top.
        const ORDER: [(usize, usize); 8] = [
            (2, 0),
            (0, 2),
            (2, 2),
            (0, 0),
            (0, 1),
            (2, 1),
            (1, 0),
            (1, 2),
        ];
        const CENTRE: (usize, usize) = (1, 1);

        let (columns, rows) = (star_lines(self.width())?, star_lines(self.height())?);
        let has_middle = |side: u8| side >= 9 && side % 2 == 1;
        let most = if has_middle(self.width()) && has_middle(self.height()) {
            9
        } else {
            4
        };
        (2..=most).contains(&stones).then(|| {
            let centre = (stones >= 5 && stones % 2 == 1).then_some(CENTRE);
            let mut order = ORDER;
            if third == ThirdStone::TopLeft {
                order.swap(2, 3);
            }
            let outer = order
                .into_iter()
                .take(stones as usize - usize::from(centre.is_some()));
            outer.chain(centre).map(move |(x, y)| Point {
                row: rows[y],
                column: columns[x],
            })
        })
    }

    /// Every point that some handicap has a stone on.
    pub(crate) fn all_handicap_points(self) -> impl Iterator<Item = Point> {
        let points = self.handicap_points(9).or(self.handicap_points(4));
        points.into_iter().flatten()
    }

    /// The points that are marked with a dot.
    pub fn star_points(self) -> impl Iterator<Item = Point> {
        let stones = if self.width().min(self.height()) >= 15 {
            9
        } else {
            5
        };
        self.handicap_points(stones)
            .or(self.handicap_points(4))
            .into_iter()
            .flatten()
    }
}

fn star_lines(side: u8) -> Option<[u8; 3]> {
    let inset = if side >= 13 { 3 } else { 2 };
    (side >= 7).then(|| [inset, side / 2, side - 1 - inset])
}
