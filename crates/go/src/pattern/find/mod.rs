//! Finds a pattern in a game.

mod candidates;
mod finds;
pub(crate) mod hit;
mod image;
pub(super) mod plan;
mod rest;
mod stones;
mod walk;

use kifu::Game;

use self::hit::{BLOCK, Hit};
use self::stones::Stones;
use self::walk::Memory;
use super::Pattern;
use crate::error::Error;
use crate::replay::read_go_board;

/// The memory that looking for patterns needs. Keep one for many games: once it has grown, it
/// allocates nothing.
///
/// A pattern is tried after each move of the main line, after each node that sets up stones, and on
/// the empty board if the game starts with one. Moves are played as [`Replay`](crate::Replay) does.
///
/// ```
/// use kifu::Color;
/// use kifu_go::{Matcher, Pattern};
///
/// let three_three: Pattern = "+----\n|....\n|....\n|..X.\n|....".parse()?;
/// let game = kifu::games(b"(;B[pd];W[qq];B[dd];W[dp];B[pp])").next().unwrap()?;
/// let mut matcher = Matcher::new();
/// assert_eq!(matcher.matched_at(&three_three, &game)?, Some(2));
///
/// // White's stone in the game is the pattern's black one, so Black's answer is a white one.
/// let hit = matcher.hits(&three_three, &game)?.next().unwrap();
/// let answer = hit.next_moves().next().unwrap();
/// assert_eq!((answer.number(), answer.color()), (5, Color::White));
/// assert_eq!((answer.point().row(), answer.point().column()), (3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Each method fails if the game is not Go, has an impossible size, or was read strictly and is not
/// valid SGF.
#[derive(Clone, Debug)]
pub struct Matcher {
    memory: Box<Memory>,
    blocks: Vec<Stones>,
}

impl Matcher {
    /// A matcher for any patterns and games.
    pub fn new() -> Matcher {
        Matcher {
            memory: Box::new(Memory::new()),
            blocks: Vec::new(),
        }
    }

    /// How many moves had been played when the pattern first held, if it ever did.
    pub fn matched_at(&mut self, pattern: &Pattern, game: &Game<'_>) -> Result<Option<u32>, Error> {
        Ok(self.find(pattern, game, 1)?.next().map(|hit| hit.moves()))
    }

    /// Every hit, in the order of play.
    pub fn hits<'a>(
        &'a mut self,
        pattern: &'a Pattern,
        game: &Game<'_>,
    ) -> Result<impl ExactSizeIterator<Item = Hit<'a>> + use<'a>, Error> {
        self.find(pattern, game, usize::MAX)
    }

    fn find<'a>(
        &'a mut self,
        pattern: &'a Pattern,
        game: &Game<'_>,
        enough: usize,
    ) -> Result<impl ExactSizeIterator<Item = Hit<'a>> + use<'a>, Error> {
        let plan = pattern.plan();
        self.memory.walk(plan, game, read_go_board(game)?, enough);
        let Memory { moves, finds, .. } = &*self.memory;
        self.blocks.clear();
        if moves.len() > BLOCK {
            self.blocks.extend(moves.chunks(BLOCK).map(|block| {
                let mut stones = Stones::NONE;
                stones.insert_all(block);
                stones
            }));
        }
        let blocks = &self.blocks;
        Ok(finds.list.iter().map(move |&found| Hit {
            plan,
            found,
            moves,
            blocks,
        }))
    }
}

impl Default for Matcher {
    fn default() -> Matcher {
        Matcher::new()
    }
}
