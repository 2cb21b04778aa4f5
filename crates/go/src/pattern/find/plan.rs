//! What is worked out once for a pattern, and then serves for every game and board size.

use std::sync::OnceLock;

use kifu::Color;

use super::candidates::Candidates;
use super::fixed::FixedImages;
use super::image::Image;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::pattern::orientation::Orientations;
use crate::pattern::query::Query;
use crate::pattern::shape::Wanted;

#[derive(Debug)]
pub(in crate::pattern) struct Plan {
    /// No two are identical.
    pub(super) images: Vec<Image>,
    /// They are large, and the positions of a followed game need none.
    candidates: OnceLock<Candidates>,
    /// Those that take the pattern's stones to itself.
    pub(super) own_symmetry: Orientations,
    pub(super) is_fixed: bool,
    /// For each square board, by its side.
    fixed: [OnceLock<FixedImages>; Size::MAX as usize + 1],
    /// Whether it may hold before anything has changed.
    pub(super) fits_empty_board: bool,
    /// What must be played inside it once its stones hold.
    pub(super) moves: Vec<(Color, Point)>,
    pub(super) to_play: Option<Color>,
}

impl Plan {
    pub(in crate::pattern) fn new(query: &Query) -> Plan {
        let (shape, all) = (&query.shape, Orientations::all(query.swaps_colors));
        let mut images: Vec<Image> = Vec::new();
        for orientation in all.iter() {
            let oriented = shape.oriented(orientation);
            if images.iter().all(|image| image.shape != oriented) {
                images.push(Image::new(orientation, oriented));
            }
        }
        let is_stone = |wanted: &Wanted| matches!(wanted, Wanted::Stone(_));
        Plan {
            candidates: OnceLock::new(),
            is_fixed: shape.is_fixed(),
            fixed: [const { OnceLock::new() }; Size::MAX as usize + 1],
            images,
            own_symmetry: all.filter(|orientation| shape.oriented(orientation) == *shape),
            fits_empty_board: !shape.points.iter().any(is_stone),
            moves: query.moves.clone(),
            to_play: query.to_play,
        }
    }

    #[inline]
    pub(super) fn candidates(&self) -> &Candidates {
        (self.candidates).get_or_init(|| Candidates::new(&self.images))
    }

    /// Whether it asks anything of the moves that follow its stones.
    #[inline]
    pub(super) fn has_sequence(&self) -> bool {
        !self.moves.is_empty() || self.to_play.is_some()
    }

    /// Only for a corner or a whole board. Boards that are not square are too rare to have tables.
    #[inline]
    pub(super) fn fixed_on(&self, size: Size) -> Option<&FixedImages> {
        let side = size.side().filter(|_| self.is_fixed)?;
        Some(self.fixed[usize::from(side)].get_or_init(|| FixedImages::new(&self.images, size)))
    }
}
