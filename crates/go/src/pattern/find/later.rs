//! The moves that are played in an area after a hit.

use super::changes::Changes;
use super::stones::Stones;
use crate::board::rectangle::Rectangle;
use crate::property::moves::Move;

/// The moves of a long game are summed up in blocks of so many. A game of a million moves may have
/// thousands of hits, and each can then pass over the blocks that have nothing for it.
const BLOCK: usize = 1024;

/// A game's main line.
#[derive(Clone, Copy)]
pub(super) enum GameMoves<'a> {
    /// With the stones of each block, unless there is only one.
    Listed(&'a [Move], &'a [Stones]),
    /// Those of a short game are read where they are, since a hit seldom needs more than a few.
    Changes(&'a Changes),
}

impl<'a> GameMoves<'a> {
    #[inline]
    pub(super) fn listed(moves: &'a [Move], blocks: &'a mut Vec<Stones>) -> Self {
        blocks.clear();
        if moves.len() > BLOCK {
            blocks.extend(moves.chunks(BLOCK).map(|block| {
                let mut stones = Stones::NONE;
                stones.insert_all(block);
                stones
            }));
        }
        GameMoves::Listed(moves, blocks)
    }

    #[inline]
    pub(super) fn of(
        changes: &'a Changes,
        moves: &'a mut Vec<Move>,
        blocks: &'a mut Vec<Stones>,
    ) -> Self {
        if changes.len() <= BLOCK {
            return GameMoves::Changes(changes);
        }
        moves.clear();
        moves.extend(changes.moves());
        GameMoves::listed(moves, blocks)
    }

    /// The moves inside the area, from the one with the index `first` on, each with its index.
    #[inline]
    pub(super) fn inside(
        self,
        area: Rectangle,
        first: usize,
    ) -> impl Iterator<Item = (usize, Move)> + use<'a> {
        let is_inside =
            move |played: Move| played.point().is_some_and(|point| area.contains(point));
        let (mut next, mut recorded) = (first, None);
        std::iter::from_fn(move || match self {
            GameMoves::Changes(changes) => recorded
                .get_or_insert_with(|| changes.moves().enumerate())
                .find(|&(index, played)| index >= first && is_inside(played)),
            GameMoves::Listed(moves, blocks) => loop {
                let (index, played) = (next, *moves.get(next)?);
                next += 1;
                if is_inside(played) {
                    return Some((index, played));
                }
                let starting = blocks.get(index / BLOCK).filter(|_| index % BLOCK == 0);
                if starting.is_some_and(|stones| !stones.has_stone_in(area)) {
                    next = index + BLOCK;
                }
            },
        })
    }
}
