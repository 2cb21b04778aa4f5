//! What is worked out once for a pattern, and then serves for every game and board size.

use super::candidates::Candidates;
use super::image::Image;
use crate::pattern::orientation::Orientations;
use crate::pattern::shape::{Shape, Wanted};

#[derive(Debug)]
pub(in crate::pattern) struct Plan {
    /// No two are identical.
    pub(super) images: Vec<Image>,
    pub(super) candidates: Candidates,
    /// Those that take the pattern to itself.
    pub(super) own_symmetry: Orientations,
    pub(super) is_fixed: bool,
    /// Whether it may hold before anything has changed.
    pub(super) fits_empty_board: bool,
    /// For each row of a whole board, the columns that every image wants empty. Other patterns have
    /// no such rows.
    pub(super) always_empty: Vec<u64>,
}

impl Plan {
    pub(in crate::pattern) fn new(shape: &Shape, swaps_colors: bool) -> Plan {
        let all = Orientations::all(swaps_colors);
        let mut images: Vec<Image> = Vec::new();
        for orientation in all.iter() {
            let oriented = shape.oriented(orientation);
            if images.iter().all(|image| image.shape != oriented) {
                images.push(Image::new(orientation, oriented));
            }
        }
        let is_stone = |wanted: &Wanted| matches!(wanted, Wanted::Stone(_));
        Plan {
            candidates: Candidates::new(&images),
            always_empty: always_empty(shape, &images),
            images,
            own_symmetry: all.filter(|orientation| shape.oriented(orientation) == *shape),
            is_fixed: shape.is_fixed(),
            fits_empty_board: !shape.points.iter().any(is_stone),
        }
    }
}

fn always_empty(shape: &Shape, images: &[Image]) -> Vec<u64> {
    if shape.edges != [true; 4] {
        return Vec::new();
    }
    let mut rows = vec![u64::MAX; shape.size.height().into()];
    for image in images {
        rows.truncate(image.rows.len());
        for (row, masks) in rows.iter_mut().zip(&image.rows) {
            *row &= masks.empty();
        }
    }
    rows
}
