//! A pattern in one orientation, as bit boards.

use super::stones::{COLORS, Stones};
use crate::board::point::Point;
use crate::pattern::orientation::Orientation;
use crate::pattern::shape::Shape;

/// For each colour, the columns of one row at which a stone must be, and at which none may be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Masks {
    pub(super) required: [u64; 2],
    pub(super) forbidden: [u64; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Image {
    /// What makes it of the pattern as drawn.
    pub(super) orientation: Orientation,
    pub(super) shape: Shape,
    pub(super) rows: Vec<Masks>,
}

impl Image {
    pub(super) fn new(orientation: Orientation, shape: Shape) -> Image {
        let mut rows = vec![Masks::default(); shape.size.height().into()];
        for (point, wanted) in shape.size.points().zip(&shape.points) {
            let masks = &mut rows[usize::from(point.row)];
            for (index, color) in COLORS.into_iter().enumerate() {
                match wanted.asks_for(color) {
                    Some(true) => masks.required[index] |= 1 << point.column,
                    Some(false) => masks.forbidden[index] |= 1 << point.column,
                    None => {}
                }
            }
        }
        Image {
            orientation,
            shape,
            rows,
        }
    }

    /// Whether it holds with its top left at `start`, which must be a place where it fits.
    #[inline]
    pub(super) fn holds(&self, stones: &Stones, start: Point) -> bool {
        let mut rows = self.rows.iter().zip(stones.rows_from(start));
        rows.all(|(masks, [black, white])| {
            let missing = (masks.required[0] & !black) | (masks.required[1] & !white);
            let extra = (masks.forbidden[0] & black) | (masks.forbidden[1] & white);
            missing | extra == 0
        })
    }
}
