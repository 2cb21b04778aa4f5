//! The cells that say who played where.

use std::borrow::Cow;
use std::sync::LazyLock;

use kifu_go::{Move, Point, Size, Symmetry, Target};

use crate::field::cell::{Cell, letter};

/// The row and the column of a pass, as Python's `main_line` has them.
const PASS: i64 = -1;
/// Those of a move that is off the board or unreadable.
const NOWHERE: i64 = -2;

/// The names of the largest board's points, in reading order. Any other is its bottom left corner.
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = |size: Size| size.points().filter_map(move |point| point.to_gtp(size));
    (Size::new(Size::MAX, Size::MAX).into_iter().flat_map(names)).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Color,
    Point,
    Row,
    Column,
}

impl Part {
    /// With no Go board, only the colour is known.
    #[inline(always)]
    pub(super) fn cell(self, played: Move, size: Option<Size>) -> Cell<'static> {
        match (self, played.target(), size) {
            (Part::Color, ..) => Cell::Text(letter(played.color())),
            (.., None) => Cell::Null,
            (Part::Point, Target::Point(point), Some(size)) => Cell::Text(name(point, size)),
            (Part::Point, Target::Pass, _) => Cell::Text("pass".into()),
            (Part::Point, ..) => Cell::Null,
            (Part::Row, Target::Point(point), _) => Cell::Integer(point.row().into()),
            (Part::Column, Target::Point(point), _) => Cell::Integer(point.column().into()),
            (Part::Row | Part::Column, Target::Pass, _) => Cell::Integer(PASS),
            (Part::Row | Part::Column, ..) => Cell::Integer(NOWHERE),
        }
    }

    pub(super) fn turned_cell(self, played: Move, size: Size, symmetry: Symmetry) -> Cell<'static> {
        let turn = |point| Move::new(played.color(), Some(symmetry.apply(point, size)));
        let turned = played.point().map_or(played, turn);
        self.cell(turned, Some(symmetry.apply_to_size(size)))
    }
}

#[inline]
fn name(point: Point, size: Size) -> Cow<'static, str> {
    let row = usize::from(Size::MAX - size.height() + point.row());
    Cow::Borrowed(&NAMES[row * usize::from(Size::MAX) + usize::from(point.column())])
}
