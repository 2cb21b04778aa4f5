//! A board as the page draws it.

use kifu::Document;
use kifu_go::{Cursor, Diagram, Point, Rectangle};
use serde::Serialize;

/// A diagram, and what the page needs to lay its own things over it.
#[derive(Serialize)]
pub(super) struct Picture {
    svg: String,
    /// Where each line lies in the SVG, from the left and from the top.
    columns: Vec<i32>,
    rows: Vec<i32>,
    /// In reading order, as players say them.
    names: Vec<String>,
    /// As `.X./O..`, in reading order.
    stones: String,
    /// The corners of the part that is searched for, unless that is the whole board.
    region: Option<[Point; 2]>,
}

impl Picture {
    pub(super) fn new(cursor: &Cursor<&Document>, region: Option<Rectangle>) -> Self {
        let (diagram, size) = (Diagram::at_cursor(cursor), cursor.board().size());
        let places = |keeps: fn(&Point) -> bool| {
            size.points()
                .filter(keeps)
                .map(|point| diagram.svg_position(point))
        };
        Self {
            svg: diagram.svg().to_string(),
            columns: places(|point| point.row() == 0).map(|(x, _)| x).collect(),
            rows: places(|point| point.column() == 0)
                .map(|(_, y)| y)
                .collect(),
            names: size
                .points()
                .filter_map(|point| point.to_gtp(size))
                .collect(),
            stones: cursor.board().to_string(),
            region: region.map(|region| [region.top_left(), region.bottom_right()]),
        }
    }
}
