//! Where a game leaves the others in one part of the board.

use kifu_go::internal::{FollowedGame, FollowedPosition};
use kifu_go::{Move, Point, Rectangle};

use crate::search::continuation::Continuation;
use crate::search::counts::SearchCounts;

/// Where a [followed](crate::Follow) game leaves the others, on the whole board or in a corner.
/// Points and colours are those of the followed game.
#[derive(Clone, Copy, Debug)]
pub struct Departure<'a> {
    pub(super) followed: &'a FollowedGame,
    positions: &'a [FollowedPosition],
    counts: &'a [SearchCounts],
    /// The index of the position that is left, or else of the last.
    left: usize,
}

impl<'a> Departure<'a> {
    pub(super) fn new(
        followed: &'a FollowedGame,
        positions: &'a [FollowedPosition],
        counts: &'a [SearchCounts],
    ) -> Self {
        let known = counts[1..].iter().take_while(|it| it.searched > 0);
        Self {
            followed,
            positions,
            counts,
            left: known.count(),
        }
    }

    /// The board, or the corner.
    pub fn area(&self) -> Rectangle {
        self.position().area
    }

    /// `whole board`, or a corner's name such as `upper left`.
    pub fn name(&self) -> &'static str {
        let start = self.area().top_left();
        match (start.row(), start.column()) {
            _ if self.position().pattern.is_whole_board() => "whole board",
            (0, 0) => "upper left",
            (0, _) => "upper right",
            (_, 0) => "lower left",
            _ => "lower right",
        }
    }

    /// The number of the first move after which no game has the position, if there is such a move.
    pub fn number(&self) -> Option<u32> {
        Some(self.position().next?.0)
    }

    /// That move.
    pub fn played(&self) -> Option<Move> {
        Some(self.position().next?.1)
    }

    /// The moves before it, or else all of the game's.
    pub fn known_moves(&self) -> u32 {
        (self.number()).map_or(self.followed.moves, |number| number - 1)
    }

    /// The games that have the position after the [`known_moves`](Self::known_moves).
    #[expect(
        clippy::misnamed_getters,
        reason = "only those that have it are searched"
    )]
    pub fn games(&self) -> u64 {
        self.counts[self.left].searched
    }

    /// The games that have the position after each number of moves, from 0 to all of the game's.
    pub fn games_by_move(&self) -> Vec<u64> {
        let mut games = Vec::new();
        for (position, counts) in self.positions.iter().zip(self.counts) {
            let end = (position.next).map_or(self.followed.moves + 1, |(number, _)| number);
            games.resize(end as usize, counts.searched);
        }
        games
    }

    /// What the same player plays there in those games, the most frequent first, with points of the
    /// whole board. If the game never leaves, these are both players' moves after its end.
    pub fn instead(&self) -> Vec<Continuation> {
        let (mut all, start) = (
            self.counts[self.left].continuations(),
            self.area().top_left(),
        );
        for Continuation { point, .. } in &mut all {
            let (column, row) = (start.column() + point.column(), start.row() + point.row());
            *point = Point::new(column, row).unwrap_or(*point);
        }
        all
    }

    pub(super) fn position(&self) -> &'a FollowedPosition {
        &self.positions[self.left]
    }

    /// Such as `Q16`.
    pub(super) fn point_name(&self, point: Point) -> Option<String> {
        point.to_gtp(self.followed.size)
    }
}
