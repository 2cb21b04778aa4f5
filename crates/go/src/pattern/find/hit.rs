//! A place at which a pattern has come to hold, and what was played there afterwards.

use std::fmt;

use kifu::Color;

use super::finds::Found;
use super::plan::Plan;
use super::stones::Stones;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::property::moves::Move;

/// The moves of a long game are summed up in blocks of so many. A game of a million moves may have
/// thousands of hits, and each can then pass over the blocks that have nothing for it.
pub(super) const BLOCK: usize = 1024;

/// The first position of a game in which one image of a pattern holds at one place.
///
/// [`Matcher`](crate::Matcher) has an example.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub(super) plan: &'a Plan,
    pub(super) found: Found,
    pub(super) moves: &'a [Move],
    /// The stones of each [`BLOCK`] of the moves, or nothing if there is only one.
    pub(super) blocks: &'a [Stones],
}

impl<'a> Hit<'a> {
    /// How many moves had been played.
    pub fn moves(&self) -> u32 {
        u32::try_from(self.found.moves).unwrap_or(u32::MAX)
    }

    /// The points of the game's board that the pattern covers.
    pub fn area(&self) -> Rectangle {
        let image = &self.plan.images[self.found.image];
        image.shape.area(self.found.start)
    }

    /// Whether the pattern's black stones are the game's white ones.
    pub fn is_swapped(&self) -> bool {
        self.plan.images[self.found.image].orientation.swaps_colors
    }

    /// The main line's later moves inside the [`area`](Self::area), in the pattern's orientation
    /// and colours. Sequences that the pattern's own symmetry makes equal come out the same.
    pub fn next_moves(&self) -> impl Iterator<Item = NextMove> + use<'a> {
        let (image, start) = (&self.plan.images[self.found.image], self.found.start);
        let back = image.orientation.symmetry.inverse();
        let drawn = back.apply_to_size(image.shape.size);
        let (area, mut own_symmetry) = (self.area(), self.plan.own_symmetry);
        self.later_moves().filter_map(move |(index, played)| {
            let point = played.point().filter(|&point| area.contains(point))?;
            let (row, column) = (point.row - start.row, point.column - start.column);
            let (color, point) = own_symmetry.choose(
                image.orientation.color(played.color()),
                back.apply(Point { row, column }, image.shape.size),
                drawn,
            );
            Some(NextMove {
                number: u32::try_from(index + 1).unwrap_or(u32::MAX),
                player: played.color(),
                color,
                point,
            })
        })
    }

    /// Each with its index. Some that lie outside the area are left out.
    fn later_moves(&self) -> impl Iterator<Item = (usize, Move)> + use<'a> {
        let (Hit { moves, blocks, .. }, area) = (*self, self.area());
        let first = self.found.moves;
        (first / BLOCK..moves.len().div_ceil(BLOCK))
            .filter(move |&block| blocks.get(block).is_none_or(|all| all.has_stone_in(area)))
            .flat_map(move |block| first.max(block * BLOCK)..moves.len().min((block + 1) * BLOCK))
            .map(|index| (index, moves[index]))
    }
}

impl fmt::Debug for Hit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hit")
            .field("moves", &self.moves())
            .field("area", &self.area())
            .field("is_swapped", &self.is_swapped())
            .finish()
    }
}

/// A move that was played inside a pattern, from [`Hit::next_moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextMove {
    number: u32,
    player: Color,
    color: Color,
    point: Point,
}

impl NextMove {
    /// The move's number in the game, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Who played it in the game.
    pub fn player(self) -> Color {
        self.player
    }

    /// Its colour in the pattern as drawn.
    pub fn color(self) -> Color {
        self.color
    }

    /// Its point, counted from the top left of the pattern as drawn.
    pub fn point(self) -> Point {
        self.point
    }
}
