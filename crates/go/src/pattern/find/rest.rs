//! What is known of the rest of a game before it is played.
//!
//! Counting stones would not tell whether a pattern can still hold, since captures can bring any
//! position back. But a stone beside a point that is never played on is never captured. Where a
//! pattern forbids such a stone, it cannot hold again. Nor can it where it wants a stone that is
//! never played.

use super::stones::{COLORS, Stones};
use crate::board::cell::Place;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::property::moves::Move;

/// The stones that are on the board, or are still to be played. It errs only towards having one.
#[derive(Clone, Debug)]
pub(super) struct RestOfGame {
    /// For each stone, the number of the last game that had it. So nothing needs clearing, and when
    /// the number wraps, a stale one is only one stone too many.
    games: [u8; Stone::COUNT],
    game: u8,
}

impl RestOfGame {
    pub(super) fn new() -> RestOfGame {
        RestOfGame {
            games: [0; Stone::COUNT],
            game: 0,
        }
    }

    /// `moves` must be all that is left of the game, with no setup between them.
    #[inline(never)]
    pub(super) fn read(&mut self, stones: &Stones, size: Size, moves: &[Move]) {
        let game = self.game.wrapping_add(1);
        let mut add = |stone: Stone| self.games[stone.index()] = game;
        stones.for_each(size, &mut add);
        moves.iter().for_each(|played| add(played.stone()));
        self.game = game;
    }

    #[inline]
    pub(super) fn has(&self, stone: Stone) -> bool {
        self.games[stone.index()] == self.game
    }

    /// Whether this stone is certain never to be captured, nor replaced by an illegal move.
    #[inline]
    pub(super) fn keeps(&self, stone: Stone, size: Size) -> bool {
        let stays_empty = |any, index| {
            let (place, [black, white]) = (Place::at(index), COLORS);
            let is_played = self.has(Stone::new(place, black)) | self.has(Stone::new(place, white));
            any | (!is_played & size.contains(place.point()))
        };
        !self.has(Stone::new(stone.place(), !stone.color()))
            & stone
                .place()
                .neighbours()
                .into_iter()
                .fold(false, stays_empty)
    }
}
