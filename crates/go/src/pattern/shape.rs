//! What a pattern asks for: a rectangle of points, and the edges of the board beside it.

use std::fmt;
use std::ops::Range;

use kifu::Color;

use super::orientation::Orientation;
use crate::board::Board;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;

/// What a point must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Empty,
    Stone(Color),
    /// The other colour, or no stone.
    Not(Color),
    Anything,
}

impl Wanted {
    pub(super) fn exactly(stone: Option<Color>) -> Wanted {
        stone.map_or(Wanted::Empty, Wanted::Stone)
    }

    /// Whether a stone of this colour must be there, must not be there, or may be either.
    pub(super) fn asks_for(self, color: Color) -> Option<bool> {
        match self {
            Wanted::Empty => Some(false),
            Wanted::Stone(wanted) if wanted == color => Some(true),
            Wanted::Not(unwanted) if unwanted == color => Some(false),
            _ => None,
        }
    }

    pub(super) fn symbol(self) -> &'static str {
        match self {
            Wanted::Empty => ".",
            Wanted::Stone(Color::Black) => "X",
            Wanted::Stone(Color::White) => "O",
            Wanted::Not(Color::White) => "x",
            Wanted::Not(Color::Black) => "o",
            Wanted::Anything => "?",
        }
    }
}

/// Whether the top, left, bottom and right side lie on the board's edge.
pub(super) type Edges = [bool; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) size: Size,
    pub(super) edges: Edges,
    /// In reading order.
    pub(super) points: Vec<Wanted>,
}

impl Shape {
    /// A board, or the part of it within a rectangle that lies on it.
    pub(super) fn of(board: &Board, area: Option<Rectangle>) -> Shape {
        let Some(area) = area else {
            return Shape {
                size: board.size(),
                edges: [true; 4],
                points: board.stones().map(Wanted::exactly).collect(),
            };
        };
        let (first, last) = (area.top_left, area.bottom_right);
        let size = Size::new(last.column - first.column + 1, last.row - first.row + 1);
        let stones = area.points(board.size()).map(|point| board.get(point));
        Shape {
            size: size.expect("a rectangle is no larger than the largest board"),
            edges: [
                first.row == 0,
                first.column == 0,
                last.row + 1 == board.size().height(),
                last.column + 1 == board.size().width(),
            ],
            points: stones.map(Wanted::exactly).collect(),
        }
    }

    pub(super) fn get(&self, point: Point) -> Wanted {
        self.points[self.index_of(point)]
    }

    pub(super) fn set(&mut self, point: Point, wanted: Wanted) {
        let index = self.index_of(point);
        self.points[index] = wanted;
    }

    fn index_of(&self, point: Point) -> usize {
        usize::from(point.row) * usize::from(self.size.width()) + usize::from(point.column)
    }

    pub(super) fn oriented(&self, orientation: Orientation) -> Shape {
        let (size, back) = (
            orientation.symmetry.apply_to_size(self.size),
            orientation.symmetry.inverse(),
        );
        let wanted = |point| match self.get(back.apply(point, size)) {
            Wanted::Stone(color) => Wanted::Stone(orientation.color(color)),
            Wanted::Not(color) => Wanted::Not(orientation.color(color)),
            other => other,
        };
        // Each side goes where its middle goes on a board of 3 by 3.
        const SMALL: Size = Size::new(3, 3).unwrap();
        let middles = [(0, 1), (1, 0), (2, 1), (1, 2)].map(|(row, column)| Point { row, column });
        let has_edge = |middle| {
            let mut sides = middles.into_iter().zip(self.edges);
            sides.any(|side| side == (back.apply(middle, SMALL), true))
        };
        Shape {
            size,
            edges: middles.map(has_edge),
            points: size.points().map(wanted).collect(),
        }
    }

    /// The rows and the columns of a board at which its top left point may lie.
    #[inline]
    pub(super) fn starts(&self, board: Size) -> [Range<u8>; 2] {
        let starts = |length: u8, room: u8, [near, far]: [bool; 2]| {
            let Some(last) = room.checked_sub(length) else {
                return 0..0;
            };
            (if far { last } else { 0 })..(if near { 0 } else { last }) + 1
        };
        let [top, left, bottom, right] = self.edges;
        [
            starts(self.size.height(), board.height(), [top, bottom]),
            starts(self.size.width(), board.width(), [left, right]),
        ]
    }

    /// The first of its [`starts`](Self::starts), and so the only one if it is fixed.
    pub(super) fn first_start(&self, board: Size) -> Option<Point> {
        let [mut rows, mut columns] = self.starts(board);
        let (row, column) = (rows.next()?, columns.next()?);
        Some(Point { row, column })
    }

    /// Whether it can lie at no more than one place of a board.
    pub(super) fn is_fixed(&self) -> bool {
        let [top, left, bottom, right] = self.edges;
        (top || bottom) && (left || right)
    }

    /// The points that it covers if its top left is at `start`.
    pub(super) fn area(&self, start: Point) -> Rectangle {
        let end = Point {
            row: start.row + self.size.height() - 1,
            column: start.column + self.size.width() - 1,
        };
        Rectangle::new(start, end)
    }

    /// A board to show it on, 19 by 19 if that will do, and the points that it covers there.
    pub(super) fn on_board(&self) -> (Size, Rectangle) {
        let lay = |length: u8, edges: [bool; 2]| {
            let open_sides = u8::from(!edges[0]) + u8::from(!edges[1]);
            let room = (length + open_sides).clamp(Size::STANDARD.width(), Size::MAX);
            match edges {
                [true, true] => (length, 0),
                [true, false] => (room, 0),
                [false, true] => (room, room - length),
                [false, false] => (room, (room - length) / 2),
            }
        };
        let [top, left, bottom, right] = self.edges;
        let (height, row) = lay(self.size.height(), [top, bottom]);
        let (width, column) = lay(self.size.width(), [left, right]);
        let board = Size::new(width, height).unwrap_or(Size::LARGEST);
        (board, self.area(Point { row, column }))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [top, left, bottom, right] = self.edges;
        let mut write_line = |end: &str, middle: &str| {
            let [start, end] = [left, right].map(|has_edge| if has_edge { end } else { "" });
            writeln!(f, "{start}{middle}{end}")
        };
        let width = self.size.width().into();
        let edge = "-".repeat(width);
        if top {
            write_line("+", &edge)?;
        }
        for row in self.points.chunks(width) {
            let symbols: String = row.iter().map(|wanted| wanted.symbol()).collect();
            write_line("|", &symbols)?;
        }
        if bottom {
            write_line("+", &edge)?;
        }
        Ok(())
    }
}
