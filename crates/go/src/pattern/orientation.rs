//! The sixteen ways to turn a pattern and to swap its colours.

use std::cmp::Reverse;

use kifu::Color;

use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Orientation {
    pub(super) symmetry: Symmetry,
    pub(super) swaps_colors: bool,
}

impl Orientation {
    pub(super) const COUNT: usize = 2 * Symmetry::ALL.len();

    fn new(index: usize) -> Orientation {
        Orientation {
            symmetry: Symmetry::ALL[index % Symmetry::ALL.len()],
            swaps_colors: index >= Symmetry::ALL.len(),
        }
    }

    pub(super) fn color(self, color: Color) -> Color {
        if self.swaps_colors { !color } else { color }
    }

    pub(super) fn inverse(self) -> Orientation {
        let symmetry = self.symmetry.inverse();
        Orientation { symmetry, ..self }
    }

    pub(super) fn then(self, next: Orientation) -> Orientation {
        Orientation {
            symmetry: self.symmetry.then(next.symmetry),
            swaps_colors: self.swaps_colors != next.swaps_colors,
        }
    }

    /// Where it takes a move on a board of this size.
    #[inline]
    pub(super) fn apply(self, (color, point): (Color, Point), size: Size) -> (Color, Point) {
        (self.color(color), self.symmetry.apply(point, size))
    }
}

/// A set of orientations, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orientations(u16);

impl Orientations {
    pub(super) fn all(swaps_colors: bool) -> Orientations {
        Orientations(if swaps_colors { 0xFFFF } else { 0xFF })
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Orientation> {
        self.indices().map(Orientation::new)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn filter(self, keeps: impl Fn(Orientation) -> bool) -> Orientations {
        let bit = |index| u16::from(keeps(Orientation::new(index))) << index;
        Orientations(self.indices().map(bit).sum())
    }

    /// Gives the one move that stands for all those to which the set takes this one, and keeps the
    /// orientations that take it there. Fed a line move by move, the set so gives the same line for
    /// all of that line's images.
    ///
    /// It is Black's if it can be, and as far to the right and then as far up as it can be, since
    /// a game's first move is by custom played at `R16`.
    pub(super) fn choose(&mut self, color: Color, point: Point, size: Size) -> (Color, Point) {
        let image = |turn: Orientation| turn.apply((color, point), size);
        let rank = |&(color, point): &(Color, Point)| {
            (color == Color::White, Reverse(point.column), point.row)
        };
        let chosen = self.iter().map(image).min_by_key(rank);
        if !self.0.is_power_of_two() {
            *self = self.filter(|turn| Some(image(turn)) == chosen);
        }
        chosen.unwrap_or((color, point))
    }

    fn indices(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let index = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(index)
        })
    }
}
