//! Rules out the images of a corner or a whole board, each of which has only one place.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use super::ever::EverPlaced;
use super::image::Image;
use super::stones::COLORS;
use crate::board::size::Size;
use crate::board::stone::Stone;

/// A bit for each image.
pub(super) type Images = u16;

/// So many of an image's stones are enough to rule out nearly every game that lacks any.
const TESTED_STONES: usize = 6;

/// What the images ask of each stone, on one size of board.
#[derive(Debug)]
pub(super) struct FixedImages {
    fitting: Images,
    /// The images that forbid each stone, and those that require it.
    by_stone: Box<[[Images; 2]; Stone::COUNT]>,
    required: Vec<RequiredStone>,
}

/// One of the first stones of some images.
#[derive(Clone, Copy, Debug)]
pub(super) struct RequiredStone {
    pub(super) stone: Stone,
    /// Its bit in an [`EverPlaced`].
    pub(super) bit: u16,
    requiring: Images,
}

impl FixedImages {
    /// The images must be [fixed](crate::pattern::shape::Shape::is_fixed).
    pub(super) fn new(images: &[Image], size: Size) -> FixedImages {
        let (mut fitting, mut by_stone) = (0, Box::new([[0; 2]; Stone::COUNT]));
        let mut required = BTreeMap::new();
        for (index, Image { shape, .. }) in images.iter().enumerate() {
            let Some(start) = shape.first_start(size) else {
                continue;
            };
            let (bit, area, mut stones) = (1 << index, shape.area(start), 0);
            fitting |= bit;
            for (point, wanted) in area.points(size).zip(&shape.points) {
                for color in COLORS {
                    let Some(is_required) = wanted.asks_for(color) else {
                        continue;
                    };
                    let stone = Stone::on(point, color);
                    by_stone[stone.index()][usize::from(is_required)] |= bit;
                    if is_required && stones < TESTED_STONES {
                        *required.entry(stone).or_default() |= bit;
                        stones += 1;
                    }
                }
            }
        }
        FixedImages {
            fitting,
            by_stone,
            required: (required.into_iter())
                .map(|(stone, requiring)| RequiredStone {
                    stone,
                    bit: EverPlaced::bit(stone),
                    requiring,
                })
                .collect(),
        }
    }

    /// The images that may hold in a game, given whether it ever `has` each stone.
    #[inline]
    pub(super) fn possible(&self, has: impl Fn(RequiredStone) -> bool) -> Images {
        let ruled_out = (self.required.iter()).fold(0, |images, &required| {
            images | select_unpredictable(has(required), 0, required.requiring)
        });
        self.fitting & !ruled_out
    }

    /// The images that cannot hold while this stone stands.
    #[inline(always)]
    pub(super) fn forbidding(&self, stone: Stone) -> Images {
        self.by_stone[stone.index()][0]
    }

    /// The images that this stone may complete.
    #[inline(always)]
    pub(super) fn requiring(&self, stone: Stone) -> Images {
        self.by_stone[stone.index()][1]
    }
}
