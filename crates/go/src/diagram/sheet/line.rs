//! A line of the game that is still to be drawn.

use kifu::Color;

use crate::board::point::Point;
use crate::diagram::drawing::Numbering;
use crate::diagram::walk::Bookmark;

/// A stone of an earlier diagram, with its number.
type Numbered = (Point, Color, Numbering);

pub(super) struct Line<'d> {
    pub(super) start: Bookmark<'d>,
    /// Such as `Instead of White 24`, or `None` for the main line.
    pub(super) origin: Option<String>,
    /// Whether the siblings of its first node are variations of this line.
    pub(super) has_siblings: bool,
    /// The moves that led to it, and keep their numbers.
    pub(super) earlier: Vec<Numbered>,
}

impl<'d> Line<'d> {
    pub(super) fn new(start: Bookmark<'d>, origin: Option<String>) -> Line<'d> {
        Line {
            start,
            origin,
            has_siblings: true,
            earlier: Vec::new(),
        }
    }

    pub(super) fn variation(
        start: Bookmark<'d>,
        origin: String,
        earlier: Vec<Numbered>,
    ) -> Line<'d> {
        Line {
            start,
            origin: Some(origin),
            has_siblings: false,
            earlier,
        }
    }
}
