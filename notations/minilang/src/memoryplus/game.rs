//! Runs commands against a clock, and keeps their history.

use std::fmt;
use std::time::Duration;

use fastrand::Rng;

use super::command::{Action, Command};
use super::grid::Grid;
use super::outcome::Outcome;
use super::round::Round;
use super::tally::Tally;
use crate::error::{Error, ErrorKind};
use crate::outline::Outline;

/// A table at which games are played, one after another. The [module](super) has an example.
pub struct Game<C> {
    clock: C,
    rng: Rng,
    round: Option<Round>,
    history: Vec<(Command, Outcome)>,
}

impl<C: Fn() -> Duration> Game<C> {
    /// A game that awaits `start`. The seed fixes every deal, whatever is played between them.
    /// The clock gives the time since any fixed moment.
    pub fn new(seed: u64, clock: C) -> Self {
        Self {
            clock,
            rng: Rng::with_seed(seed),
            round: None,
            history: Vec::new(),
        }
    }

    /// Carries out a command. It first turns down whatever the one before is still showing.
    ///
    /// # Errors
    ///
    /// Why the command is refused, in which case nothing has changed.
    pub fn run(&mut self, command: Command) -> Result<Outcome, Error> {
        let now = (self.clock)();
        let outcome = match (command.action, &mut self.round) {
            (Action::Start(settings), round) => {
                *round = Some(Round::deal(settings, self.rng.fork(), now));
                self.history.clear();
                Outcome::Started
            }
            (_, None) => {
                let message = "no game has started; `start` deals the cards".to_owned();
                return Err(Error::new(ErrorKind::NotStarted, command.at, message));
            }
            (Action::Pair(one, other), Some(round)) => round.turn(one, other, now)?,
            (
                Action::Help {
                    cell,
                    others,
                    others_at,
                },
                Some(round),
            ) => round.help(cell, others, others_at)?,
        };
        self.history.push((command, outcome));
        Ok(outcome)
    }

    /// The cards as they look now, or `None` before `start`.
    pub fn grid(&self) -> Option<Grid> {
        Some(self.round.as_ref()?.grid((self.clock)()))
    }

    /// The score as it stands now, or `None` before `start`.
    pub fn tally(&self) -> Option<Tally> {
        Some(self.round.as_ref()?.tally((self.clock)()))
    }

    /// The commands carried out from the latest `start` on, drawn as a tree.
    pub fn history(&self) -> String {
        let mut tree = Outline::new("game");
        for (command, outcome) in &self.history {
            let note = match outcome {
                Outcome::Started | Outcome::Helped => "",
                Outcome::Matched | Outcome::Won => " (pair)",
                Outcome::Missed => " (miss)",
            };
            command.push_to(&mut tree, note);
        }
        tree.to_string()
    }
}

impl<C> fmt::Debug for Game<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("round", &self.round)
            .field("history", &self.history)
            .finish_non_exhaustive()
    }
}
