//! All that a pattern asks for: stones, then moves, and who plays after those.

use kifu::Color;

use super::local::LocalBoard;
use super::shape::Shape;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;

#[derive(Clone, Debug)]
pub(super) struct Query {
    /// What must hold before the moves.
    pub(super) shape: Shape,
    /// Their points count from the shape's top left.
    pub(super) moves: Vec<(Color, Point)>,
    /// Whose a further move is, if it does not say.
    pub(super) turn: Color,
    pub(super) to_play: Option<Color>,
    pub(super) swaps_colors: bool,
    /// The board on which its points are named.
    pub(super) board: Size,
}

impl Query {
    pub(super) fn new(shape: Shape) -> Query {
        Query {
            shape,
            moves: Vec::new(),
            turn: Color::Black,
            to_play: None,
            swaps_colors: true,
            board: Size::STANDARD,
        }
    }

    pub(super) fn push(&mut self, color: Color, point: Option<Point>) {
        self.moves.extend(point.map(|point| (color, point)));
        self.turn = !color;
    }

    /// The shape with the moves played on it.
    pub(super) fn played(&self) -> LocalBoard {
        let mut board = LocalBoard::new(self.shape.clone());
        for &(color, point) in &self.moves {
            board.force(color, point);
        }
        board
    }

    /// The board on which its points are named, and the points that it covers there. It lies
    /// against its edges, and else at the top left.
    pub(super) fn as_named(&self) -> (Size, Rectangle) {
        let lay = |length: u8, room: u8, edges: [bool; 2]| match edges {
            [true, true] => (length, 0),
            [false, true] => (room.max(length), room.saturating_sub(length)),
            [_, false] => (room.max(length), 0),
        };
        let ([top, left, bottom, right], size) = (self.shape.edges, self.shape.size);
        let (height, row) = lay(size.height(), self.board.height(), [top, bottom]);
        let (width, column) = lay(size.width(), self.board.width(), [left, right]);
        let board = Size::new(width, height).unwrap_or(Size::LARGEST);
        (board, self.shape.area(Point { row, column }))
    }
}
