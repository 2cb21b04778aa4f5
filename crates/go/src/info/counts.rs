//! Counts moves and nodes without replaying anything.

use kifu::{Event, Game};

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
    /// Reads every event of the game.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF.
    pub fn read(game: &Game<'_>) -> Result<Counts, kifu::Error> {
        if let Some(error) = game.error() {
            return Err(error);
        }
        // `fold` takes a whole move at a time, which is much faster than pulling its three events.
        Ok(game.events().fold(
            Counts::default(),
            #[inline(always)]
            |mut counts, event| {
                if let Ok(event) = event {
                    counts.push(event);
                }
                counts
            },
        ))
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
            Event::EndVariation => self.past_main_line = true,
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
