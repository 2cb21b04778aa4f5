//! Counts moves and nodes without replaying anything.

use kifu::internal::{MainLineVisitor, ShortMove, count_and_visit_from};
use kifu::{Event, Game};

use super::GameInfo;
use crate::property::effect::mover;

/// How many moves and nodes a game has. This works for any game, not only Go.
///
/// ```
/// let game = kifu::games(b"(;SZ[19];B[pd](;W[];B[tt])(;W[dd]))").next().unwrap()?;
/// let counts = kifu_go::Counts::read(&game)?;
/// assert_eq!((counts.moves(), counts.nodes()), (3, 5));
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    moves: u64,
    nodes: u64,
    /// Whether the current node is on the main line and has shown no move yet.
    awaits_move: bool,
    past_main_line: bool,
}

impl Counts {
    /// Counts the whole game.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF.
    pub fn read(game: &Game<'_>) -> Result<Counts, kifu::Error> {
        if let Some(error) = game.error() {
            return Err(error);
        }
        Ok(Counts::read_from(game, game.offset(), 0))
    }

    /// Goes on from the node at this offset, which has so many moves before it.
    #[inline]
    fn read_from(game: &Game<'_>, offset: u64, moves: u64) -> Counts {
        let mut counts = Counts::default();
        let mut counter = MoveCounter(Counts { moves, ..counts });
        let Some(nodes) = count_and_visit_from(game, offset, &mut counter) else {
            (game.events().flatten()).for_each(|event| counts.push(event));
            return counts;
        };
        counter.0.push(Event::EndVariation);
        Counts { nodes, ..counter.0 }
    }

    /// Counts one more event, for callers that are reading a game's events anyway.
    #[inline(always)]
    pub fn push(&mut self, event: Event<'_>) {
        match event {
            Event::Node => {
                self.nodes += 1;
                self.awaits_move = !self.past_main_line;
            }
            Event::Property(ident) => {
                let is_move = self.awaits_move & mover(ident).is_some();
                self.moves += u64::from(is_move);
                self.awaits_move ^= is_move;
            }
            Event::EndVariation => (self.past_main_line, self.awaits_move) = (true, false),
            Event::StartVariation | Event::Value(_) => {}
        }
    }

    /// The nodes of the main line that have `B` or `W`, passes included.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The nodes of all variations.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// The same counts, without reading the start of the game again.
impl From<&GameInfo<'_>> for Counts {
    fn from(info: &GameInfo<'_>) -> Counts {
        match info.header.after_first_move {
            Some(offset) => Counts::read_from(&info.game, offset, 1),
            None => Counts::read_from(&info.game, info.game.offset(), 0),
        }
    }
}

/// It is right about the moves, and not about the nodes.
struct MoveCounter(Counts);

impl MainLineVisitor<'_> for MoveCounter {
    #[inline(always)]
    fn moves(&mut self, moves: &[ShortMove]) {
        self.0.moves += moves.len() as u64;
        self.0.awaits_move = false;
    }

    #[inline(always)]
    fn event(&mut self, event: Event<'_>) {
        self.0.push(event);
    }
}
