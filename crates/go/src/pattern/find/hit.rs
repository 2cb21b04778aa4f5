//! A place at which a pattern has come to hold, and what was played there afterwards.

use std::fmt;

use kifu::Color;

use super::finds::Found;
use super::later::GameMoves;
use super::plan::Plan;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::pattern::orientation::Orientation;

/// The first position of a game in which one image of a pattern's stones holds at one place, if the
/// pattern's moves are the next to be played there.
///
/// [`Matcher`](crate::Matcher) has an example.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub(super) plan: &'a Plan,
    pub(super) found: Found,
    pub(super) moves: GameMoves<'a>,
}

impl<'a> Hit<'a> {
    /// How many moves had been played, the pattern's own included.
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
        self.orientation().swaps_colors
    }

    /// What turns the game's board so that the pattern, and the first of the
    /// [`next_moves`](Self::next_moves), lie as they are drawn.
    pub fn symmetry(&self) -> Symmetry {
        self.orientation().symmetry
    }

    /// The main line's later moves inside the [`area`](Self::area), in the pattern's orientation
    /// and colours. Sequences that the pattern's own symmetry makes equal come out the same.
    pub fn next_moves(&self) -> impl Iterator<Item = NextMove> + use<'a> {
        let (drawn, mut own_symmetry) = (self.drawn_size(), self.found.own_symmetry);
        self.moves_inside().map(move |mut next| {
            (next.color, next.point) = own_symmetry.choose(next.color, next.point, drawn);
            next
        })
    }

    /// From a place where the pattern's stones hold, the hit that its moves and its player make.
    pub(super) fn after_sequence(mut self) -> Option<Hit<'a>> {
        let (drawn, mut later) = (self.drawn_size(), self.moves_inside());
        let left = &mut self.found.own_symmetry;
        for &wanted in &self.plan.moves {
            let next = later.next()?;
            *left = left.filter(|turn| turn.apply((next.color, next.point), drawn) == wanted);
            self.found.moves = next.number as usize;
            if left.is_empty() {
                return None;
            }
        }
        if let Some(wanted) = self.plan.to_play {
            let next = later.next()?;
            *left = left.filter(|turn| turn.color(next.color) == wanted);
        }
        (!left.is_empty()).then_some(self)
    }

    /// From the game to the pattern as drawn.
    fn orientation(&self) -> Orientation {
        let mut own_symmetry = self.found.own_symmetry;
        if let Some(next) = self.moves_inside().next() {
            own_symmetry.choose(next.color, next.point, self.drawn_size());
        }
        let back = self.plan.images[self.found.image].orientation.inverse();
        (own_symmetry.iter().next()).map_or(back, |turn| back.then(turn))
    }

    /// The first image is the pattern as drawn.
    fn drawn_size(&self) -> Size {
        self.plan.images[0].shape.size
    }

    /// The later moves inside the area, as the image has them, whatever the pattern's own symmetry.
    #[inline]
    fn moves_inside(&self) -> impl Iterator<Item = NextMove> + use<'a> {
        let (image, area) = (&self.plan.images[self.found.image], self.area());
        let back = image.orientation.inverse();
        self.moves
            .inside(area, self.found.moves)
            .filter_map(move |(index, played)| {
                let (player, offset) = (played.color(), area.offset_of(played.point()?)?);
                let (color, point) = back.apply((player, offset), image.shape.size);
                Some(NextMove {
                    number: u32::try_from(index + 1).unwrap_or(u32::MAX),
                    player,
                    color,
                    point,
                })
            })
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
