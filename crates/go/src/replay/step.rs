//! What came of a move.

use std::fmt;

use kifu::Color;

use crate::board::point::Point;
use crate::error::Illegal;
use crate::property::moves::{Move, Target};

/// A move that has been played, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) played: Move,
    pub(super) number: u32,
    pub(super) captures: u16,
    pub(super) illegal: Option<Illegal>,
    pub(super) breaks_superko: bool,
    pub(super) out_of_turn: bool,
}

impl Step {
    /// The move's number, from 1, along the line that leads to it.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Who played.
    pub fn color(self) -> Color {
        self.played.color()
    }

    /// Where the move went.
    pub fn target(self) -> Target {
        self.played.target()
    }

    /// The point of the board that got a stone, if any did.
    pub fn point(self) -> Option<Point> {
        self.played.point()
    }

    /// How many of the opponent's stones it took.
    pub fn captures(self) -> u32 {
        self.captures.into()
    }

    /// Why it is illegal, if it is.
    pub fn illegal(self) -> Option<Illegal> {
        self.illegal
    }

    /// Whether a move that is otherwise legal repeats one of the line's last thousand positions,
    /// under rules that forbid it.
    pub fn breaks_superko(self) -> bool {
        self.breaks_superko
    }

    /// Why a player would not be allowed to make it.
    pub(crate) fn fault(self) -> Option<Illegal> {
        self.illegal
            .or(self.breaks_superko.then_some(Illegal::Superko))
    }

    /// Whether the same player made the move before, with no setup in between.
    pub fn is_out_of_turn(self) -> bool {
        self.out_of_turn
    }
}

/// Displays as its [`Move`] does.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.played.fmt(f)
    }
}
