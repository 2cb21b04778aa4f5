//! Plays moves on a shape, of whose surroundings nothing is known.

use kifu::Color;

use super::shape::{Shape, Wanted};
use crate::board::cell::{EMPTY, Place, cell_of};
use crate::board::point::Point;
use crate::board::position::Position;
use crate::board::rectangle::Rectangle;
use crate::error::Illegal;

/// A shape on a board that is otherwise empty. Its methods take points from the shape's top left.
///
/// A chain whose liberties all lie outside the shape, or on wildcards, is taken to stand until a
/// move is possible only without it. A ko may be retaken at once, as after a threat elsewhere.
pub(super) struct LocalBoard {
    /// It keeps the stones that have been captured.
    shape: Shape,
    area: Rectangle,
    position: Box<Position>,
}

impl LocalBoard {
    pub(super) fn new(shape: Shape) -> LocalBoard {
        let (size, area) = shape.on_board();
        let mut position = Position::new();
        position.clear(size);
        for (point, &wanted) in area.points(size).zip(&shape.points) {
            if let Wanted::Stone(color) = wanted {
                position.set(Place::of(point), cell_of(Some(color)));
            }
        }
        LocalBoard {
            shape,
            area,
            position,
        }
    }

    pub(super) fn set(&mut self, own: Point, stone: Option<Color>) {
        (self.position).set(Place::of(self.area.point_at(own)), cell_of(stone));
    }

    /// Plays a move even if it is illegal, and tells what was wrong with it.
    pub(super) fn force(&mut self, color: Color, own: Point) -> Option<Illegal> {
        let (point, cell) = (self.area.point_at(own), cell_of(Some(color)));
        let is_empty = self.position.board().get(point).is_none();
        let is_free = is_empty || self.lift_if_it_may_be_captured(point);
        self.shape.set(own, Wanted::Stone(color));
        self.set(own, None);
        let is_suicide = self.position.play(Place::of(point), cell) == Some(cell)
            && !self.capture_instead_of_suicide(color, point);
        let suicide = is_suicide.then_some(Illegal::Suicide);
        (!is_free).then_some(Illegal::Occupied).or(suicide)
    }

    pub(super) fn into_shape(mut self) -> Shape {
        let board = self.position.board();
        for (point, wanted) in self.area.points(board.size()).zip(&mut self.shape.points) {
            let stone = board.get(point);
            if stone.is_some() || matches!(wanted, Wanted::Stone(_)) {
                *wanted = Wanted::exactly(stone);
            }
        }
        self.shape
    }

    /// Puts back the chain that a stone has just lifted, if the stone may have captured instead.
    fn capture_instead_of_suicide(&mut self, color: Color, point: Point) -> bool {
        let chain = self.position.lifted().to_vec();
        let fill = |position: &mut Position, cell| {
            chain.iter().for_each(|&place| position.set(place, cell));
        };
        fill(&mut self.position, cell_of(Some(color)));
        let mut has_captured = false;
        for place in Place::of(point).neighbours().map(Place::at) {
            let is_opponent = self.position.board().cell(place) == cell_of(Some(!color));
            has_captured |= is_opponent && self.lift_if_it_may_be_captured(place.point());
        }
        if !has_captured {
            fill(&mut self.position, EMPTY);
        }
        has_captured
    }

    /// Lifts the chain on a point of the board, unless it is known to have a liberty.
    fn lift_if_it_may_be_captured(&mut self, point: Point) -> bool {
        let is_known = |liberty| {
            let wanted = self.area.offset_of(liberty).map(|own| self.shape.get(own));
            matches!(wanted, Some(Wanted::Empty | Wanted::Stone(_)))
        };
        if self.position.board().liberties(point).any(is_known) {
            return false;
        }
        for stone in self.position.board().chain(point) {
            self.position.set(Place::of(stone), EMPTY);
        }
        true
    }
}
