//! Playing a game's moves.

use std::iter::FusedIterator;

use super::event::Event;
use super::game::Game;
use super::lines::{self, Lines};
use super::outcome::Outcome;
use super::read::Reader;
use crate::board::{Board, Move};
use crate::error::Error;
use crate::notation::san::San;
use crate::place::Place;

impl<'a> Game<'a> {
    /// Plays every move, those in variations too.
    ///
    /// # Errors
    ///
    /// If a tag is broken, the `FEN` tag is no position to play from, or the `Variant` tag names
    /// other rules.
    pub fn replay(&self) -> Result<Replay<'a>, Error> {
        Replay::new(*self, true)
    }

    /// Plays the moves of the main line.
    ///
    /// # Errors
    ///
    /// Those of [`Game::replay`].
    pub fn main_line(&self) -> Result<Replay<'a>, Error> {
        Replay::new(*self, false)
    }

    /// The board at the end of the main line.
    ///
    /// # Errors
    ///
    /// The first that [`Game::main_line`] meets.
    pub fn final_board(&self) -> Result<Board, Error> {
        let mut replay = self.main_line()?;
        replay.try_for_each(|step| step.map(drop))?;
        Ok(*replay.board())
    }
}

/// The moves of a game, played in the order written. [`Game::replay`] and [`Game::main_line`] give
/// one.
///
/// A move that cannot be played is an error. The rest of its line is passed over, and the other
/// lines are still played. A fault in the text is the last item.
///
/// ```
/// let game = kifu_chess::games(b"1. e4 (1. Ke2 e5) c5 *").next().unwrap()?;
/// let mut replay = game.replay()?;
/// assert_eq!(replay.next().unwrap()?.played().to_string(), "e2e4");
/// assert_eq!(replay.next().unwrap().unwrap_err().code(), "illegal-move");
/// assert_eq!(replay.next().unwrap()?.ply(), 2);
/// assert!(replay.board().to_string().ends_with(" w KQkq c6 0 2"));
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    game: Game<'a>,
    events: Reader<'a>,
    lines: Lines,
    with_variations: bool,
    outcome: Option<Outcome>,
    /// The place of the last error.
    counted: Place,
}

/// One move that a [`Replay`] has played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    san: San,
    played: Move,
    ply: u64,
    depth: usize,
}

impl Step {
    /// The move as the record gives it.
    pub fn san(self) -> San {
        self.san
    }

    /// The move that this means.
    pub fn played(self) -> Move {
        self.played
    }

    /// 1 for the first move of the game, and so on along the line that leads to this one.
    pub fn ply(self) -> u64 {
        self.ply
    }

    /// How many variations are open: 0 in the main line.
    pub fn depth(self) -> usize {
        self.depth
    }
}

impl<'a> Replay<'a> {
    fn new(game: Game<'a>, with_variations: bool) -> Result<Self, Error> {
        let mut events = game.events();
        events.next();
        let (mut fen, mut variant) = (None, None);
        while events.span_in_game().end < game.movetext
            && let Some(event) = events.next()
        {
            if let Event::Tag(tag) = event? {
                if tag.is_named("FEN") {
                    fen = Some((tag, events.span_in_game()));
                } else if tag.is_named("Variant") {
                    variant = Some((tag, events.span_in_game()));
                }
            }
        }
        let chess960 = variant.map_or(Ok(false), |(tag, span)| {
            lines::is_chess960(&tag.text()).map_err(|error| game.locate(error, span))
        })?;
        let board = fen.map_or(Ok(Board::initial()), |(tag, span)| {
            lines::set_up(&tag.text(), chess960).map_err(|error| game.locate(error, span))
        })?;
        Ok(Self {
            game,
            events,
            lines: Lines::new(Some(board)),
            with_variations,
            outcome: None,
            counted: game.place,
        })
    }

    /// The board after the last step. At first it is the game's starting position, and at the end
    /// it is as far as the main line could be played.
    pub fn board(&self) -> &Board {
        &self.lines.now.board
    }

    /// The result that ends the movetext, once the replay has got there.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    #[cold]
    fn locate(&mut self, error: Error) -> Error {
        let span = self.events.span_in_game();
        (self.game.locate_from(&mut self.counted, error, span)).at_ply(self.lines.now.ply)
    }
}

impl Iterator for Replay<'_> {
    type Item = Result<Step, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.events.next()? {
                Ok(Event::Move(san)) => match self.lines.play(san) {
                    Some(Ok(played)) => {
                        return Some(Ok(Step {
                            san,
                            played,
                            ply: self.lines.now.ply,
                            depth: self.events.depth(),
                        }));
                    }
                    Some(Err(error)) => return Some(Err(self.locate(error))),
                    None => {}
                },
                Ok(Event::StartVariation) if self.with_variations => self.lines.start_variation(),
                Ok(Event::StartVariation) => {
                    if let Err(error) = self.events.skip_variation() {
                        return Some(Err(error));
                    }
                }
                Ok(Event::EndVariation) => self.lines.end_variation(),
                Ok(Event::Outcome(outcome)) if self.events.depth() == 0 => {
                    self.outcome = Some(outcome);
                }
                Ok(_) => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl FusedIterator for Replay<'_> {}
