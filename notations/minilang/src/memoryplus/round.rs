//! The cards of one game, from `start` to the last pair.

use std::time::Duration;

use fastrand::Rng;

use super::command::{Cell, Level, Settings};
use super::grid::{Face, Grid};
use super::outcome::Outcome;
use super::tally::Tally;
use crate::cursor::Position;
use crate::error::{Error, ErrorKind};

const DEFAULT_TIME: u32 = 2;

#[derive(Clone, Copy, Debug)]
struct Card {
    number: u8,
    matched: bool,
}

/// What the latest command shows, until the next one replaces it. Cards are given by index.
#[derive(Debug)]
enum Shown {
    Nothing,
    All { until: Duration },
    Miss { cards: [usize; 2], until: Duration },
    Help { asked: usize, cards: Vec<usize> },
}

/// Every method that can refuse makes all its checks before its first change.
#[derive(Debug)]
pub(super) struct Round {
    side: usize,
    /// Row by row.
    cards: Vec<Card>,
    /// For how many seconds an unmatched pair stays face up.
    time: u32,
    shown: Shown,
    /// Picks the cards that help highlights.
    rng: Rng,
    attempts: u64,
    helps: u64,
    started: Duration,
    finished: Option<Duration>,
}

impl Round {
    pub(super) fn deal(settings: Settings, mut rng: Rng, now: Duration) -> Self {
        let side = settings.level.unwrap_or(Level::BEGINNER).side;
        let matched = false;
        let pairs = (1..).flat_map(|number| [Card { number, matched }; 2]);
        let mut cards: Vec<_> = pairs.take(side * side).collect();
        rng.shuffle(&mut cards);
        Self {
            side,
            cards,
            time: settings.time.unwrap_or(DEFAULT_TIME),
            shown: settings.view.map_or(Shown::Nothing, |view| Shown::All {
                until: after(now, view),
            }),
            rng,
            attempts: 0,
            helps: 0,
            started: now,
            finished: None,
        }
    }

    /// Turns two cards.
    pub(super) fn turn(&mut self, one: Cell, other: Cell, now: Duration) -> Result<Outcome, Error> {
        let cards @ [a, b] = [self.unmatched(one)?, self.unmatched(other)?];
        if a == b {
            let message = format!("{other} is chosen twice; choose two different cells");
            return Err(Error::new(ErrorKind::SameCell, other.at, message));
        }

        self.attempts += 1;
        if self.cards[a].number != self.cards[b].number {
            let until = after(now, self.time);
            self.shown = Shown::Miss { cards, until };
            return Ok(Outcome::Missed);
        }
        self.shown = Shown::Nothing;
        self.cards[a].matched = true;
        self.cards[b].matched = true;
        if self.cards.iter().any(|card| !card.matched) {
            return Ok(Outcome::Matched);
        }
        self.finished = Some(now);
        Ok(Outcome::Won)
    }

    /// Highlights the match of `cell`, and so many `others`.
    pub(super) fn help(&mut self, cell: Cell, others: u32, at: Position) -> Result<Outcome, Error> {
        let asked = self.unmatched(cell)?;
        let (mut cards, mut decoys): (Vec<_>, Vec<_>) = (0..self.cards.len())
            .filter(|&index| index != asked && !self.cards[index].matched)
            .partition(|&index| self.cards[index].number == self.cards[asked].number);
        if others as usize > decoys.len() {
            let message = format!(
                "help {others} is too much: besides {cell} and its match, {} cards are left",
                decoys.len()
            );
            return Err(Error::new(ErrorKind::TooMuchHelp, at, message));
        }

        self.helps += 1;
        self.rng.shuffle(&mut decoys);
        cards.extend(&decoys[..others as usize]);
        self.shown = Shown::Help { asked, cards };
        Ok(Outcome::Helped)
    }

    /// The index of the card at `cell`, if it can be chosen.
    fn unmatched(&self, cell: Cell) -> Result<usize, Error> {
        let side = self.side;
        if cell.column >= side || cell.row >= side {
            let (column, row) = (side - 1, side - 1);
            let last = Cell {
                column,
                row,
                ..cell
            };
            let message = format!("{cell} is off the grid, which runs from A1 to {last}");
            return Err(Error::new(ErrorKind::OffGrid, cell.at, message));
        }
        let index = cell.row * side + cell.column;
        if self.cards[index].matched {
            let message = format!("{cell} is already matched");
            return Err(Error::new(ErrorKind::AlreadyMatched, cell.at, message));
        }
        Ok(index)
    }

    pub(super) fn grid(&self, now: Duration) -> Grid {
        let face = |(index, card): (usize, &Card)| match &self.shown {
            _ if card.matched => Face::Matched(card.number),
            Shown::All { until } if now < *until => Face::Up(card.number),
            Shown::Miss { cards, until } if now < *until && cards.contains(&index) => {
                Face::Up(card.number)
            }
            Shown::Help { asked, .. } if *asked == index => Face::Asked,
            Shown::Help { cards, .. } if cards.contains(&index) => Face::Highlighted,
            _ => Face::Down,
        };
        Grid {
            side: self.side,
            faces: self.cards.iter().enumerate().map(face).collect(),
        }
    }

    pub(super) fn tally(&self, now: Duration) -> Tally {
        Tally {
            pairs: self.cards.len() as u64 / 2,
            found: self.cards.iter().filter(|card| card.matched).count() as u64 / 2,
            attempts: self.attempts,
            helps: self.helps,
            elapsed: self.finished.unwrap_or(now).saturating_sub(self.started),
        }
    }
}

fn after(now: Duration, seconds: u32) -> Duration {
    now.saturating_add(Duration::from_secs(seconds.into()))
}
