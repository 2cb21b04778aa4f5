//! Finds all the positions of one game, on the whole board and in each corner, in another.

mod index;
pub(super) mod look;
pub(crate) mod positions;

use kifu::Game;

use self::index::Index;
use self::positions::FollowedPosition;
use super::Matcher;
use super::changes::Changes;
use super::hit::Hit;
use super::later::GameMoves;
use super::play::play;
use crate::board::size::Size;
use crate::pattern::error::PatternError;
use crate::replay::read_go_board;

/// The positions of a game's main line, each as a pattern.
#[derive(Debug)]
pub struct FollowedGame {
    /// The size of its board.
    pub size: Size,
    /// The length of its main line.
    pub moves: u32,
    /// Those of the whole board in the order of play, and then those of each corner.
    pub positions: Vec<FollowedPosition>,
    index: Index,
}

impl FollowedGame {
    /// # Errors
    ///
    /// The game is not Go, has an impossible size or too many moves, or was read strictly and is
    /// not valid SGF.
    pub fn new(game: &Game<'_>, swaps_colors: bool) -> Result<FollowedGame, PatternError> {
        let size = read_go_board(game).map_err(|error| PatternError::of_game(game, error))?;
        let (moves, positions) = positions::read(game, size, swaps_colors)?;
        Ok(FollowedGame {
            size,
            moves,
            index: Index::new(&positions, size),
            positions,
        })
    }

    /// The positions that a game on the same size of board has: the index of each, in their order,
    /// and its pattern's hits. The game's `changes`, if there are any, spare it being replayed.
    pub fn find_in<'a>(
        &'a self,
        matcher: &'a mut Matcher,
        game: &Game<'_>,
        changes: Option<&'a Changes>,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = Hit<'a>> + use<'a>)> + use<'a> {
        let mut looker = matcher.following.start(&self.positions, &self.index);
        let moves = &mut matcher.moves;
        let moves = match changes {
            Some(changes) if changes.size == self.size => {
                changes.show(&mut looker);
                GameMoves::of(changes, moves, &mut matcher.blocks)
            }
            None if read_go_board(game).is_ok_and(|size| size == self.size) => {
                play((game, self.size), &mut matcher.referee, moves, &mut looker);
                GameMoves::listed(moves, &mut matcher.blocks)
            }
            _ => GameMoves::Listed(&[], &[]),
        };
        let finds = &mut matcher.following.finds;
        finds.sort_unstable_by_key(|&(position, _)| position);
        let by_position = finds.chunk_by(|one, other| one.0 == other.0);
        by_position.map(move |finds| {
            let plan = self.positions[finds[0].0].pattern.plan();
            let hits = finds
                .iter()
                .filter_map(move |&(_, found)| Hit { plan, found, moves }.after_sequence());
            (finds[0].0, hits)
        })
    }
}
