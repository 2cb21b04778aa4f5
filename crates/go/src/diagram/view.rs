//! Which part of the board is drawn.

use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;

/// The empty lines that cropping leaves around the stones. If no more than as many again would be
/// cut off a side, that side is kept, since a nearby edge matters to any fight.
const MARGIN: u8 = 2;

pub(super) fn whole_board(size: Size) -> Rectangle {
    let corner = |column, row| Point { row, column };
    Rectangle::new(corner(0, 0), corner(size.width() - 1, size.height() - 1))
}

/// The least rectangle that holds the points.
pub(super) fn around(points: impl Iterator<Item = Point>) -> Option<Rectangle> {
    let corners = points.map(|point| (point, point));
    let (first, last) = corners.reduce(|(first, last), (point, _)| {
        let pick = |corner: Point, pick: fn(u8, u8) -> u8| Point {
            row: pick(corner.row, point.row),
            column: pick(corner.column, point.column),
        };
        (pick(first, u8::min), pick(last, u8::max))
    })?;
    Some(Rectangle::new(first, last))
}

/// The `used` points and their margin, as far as they lie in the view.
pub(super) fn with_margin(used: Rectangle, view: Rectangle) -> Rectangle {
    let span = |axis: fn(Point) -> u8| {
        let (least, most) = (axis(view.top_left), axis(view.bottom_right));
        let [first, last] =
            [used.top_left, used.bottom_right].map(|at| axis(at).clamp(least, most));
        let first = if first - least > 2 * MARGIN {
            first - MARGIN
        } else {
            least
        };
        let last = if most - last > 2 * MARGIN {
            last + MARGIN
        } else {
            most
        };
        [first, last]
    };
    let (rows, columns) = (span(|point| point.row), span(|point| point.column));
    let [first, last] = [0, 1].map(|end| Point {
        row: rows[end],
        column: columns[end],
    });
    Rectangle::new(first, last)
}

/// Whether the view's left, top, right and bottom sides are edges of the board.
pub(super) fn edges(view: Rectangle, size: Size) -> [bool; 4] {
    [
        view.top_left.column == 0,
        view.top_left.row == 0,
        view.bottom_right.column + 1 == size.width(),
        view.bottom_right.row + 1 == size.height(),
    ]
}

/// A pattern that draws no edge has those that its coordinates have on 19 by 19. So in the middle of
/// a larger board, a view that would stop at column T or row 19 takes in one more line.
pub(super) fn readable(mut view: Rectangle, size: Size) -> Rectangle {
    if !edges(view, size).contains(&true) {
        let side = Size::STANDARD.width();
        view.bottom_right.column += u8::from(view.bottom_right.column + 1 == side);
        view.top_left.row -= u8::from(size.height() - view.top_left.row == side);
    }
    view
}
