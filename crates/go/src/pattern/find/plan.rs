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
            images,
            own_symmetry: all.filter(|orientation| shape.oriented(orientation) == *shape),
            is_fixed: shape.is_fixed(),
            fits_empty_board: !shape.points.iter().any(is_stone),
        }
    }
}
