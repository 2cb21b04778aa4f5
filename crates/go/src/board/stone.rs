//! A colour at a place, small enough to index a table.

use kifu::Color;

use super::cell::Place;
use super::point::Point;

/// From the top: one bit for White, and the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stone(u16);

impl Stone {
    pub(crate) const WHITE: u32 = 1 << 12;
    /// Every [`index`](Self::index) is below this.
    pub(crate) const COUNT: usize = 2 * Stone::WHITE as usize;

    #[inline(always)]
    pub(crate) fn new(place: Place, color: Color) -> Stone {
        Stone::from_bits(place.bits() | (u32::from(color == Color::White) * Stone::WHITE))
    }

    #[inline(always)]
    pub(crate) fn on(point: Point, color: Color) -> Stone {
        Stone::new(Place::of(point), color)
    }

    /// Of the low bits, whatever stands above them.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Stone {
        Stone(bits as u16 % Stone::COUNT as u16)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Stone::COUNT
    }

    #[inline(always)]
    pub(crate) fn place(self) -> Place {
        Place::from_bits(self.0.into())
    }

    #[inline(always)]
    pub(crate) fn color(self) -> Color {
        if u32::from(self.0) & Stone::WHITE == 0 {
            Color::Black
        } else {
            Color::White
        }
    }
}
