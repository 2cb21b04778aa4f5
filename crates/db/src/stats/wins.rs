//! One player's wins and losses.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use kifu::Color;
use serde::Serialize;

use super::rows::by_year;
use super::tally::Tallied;
use crate::select::name::PartOfName;

/// Later names are counted together, which bounds the memory.
const MOST_NAMES: usize = 50_000;

/// Games that are neither won nor lost were drawn, or have no known result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    /// All the games.
    pub games: u64,
    /// Those that the player won.
    pub wins: u64,
    /// Those that the player lost.
    pub losses: u64,
}

impl Score {
    fn add(&mut self, has_won: Option<bool>) {
        self.games += 1;
        self.wins += u64::from(has_won == Some(true));
        self.losses += u64::from(has_won == Some(false));
    }
}

#[derive(Clone, Debug, Default)]
struct ByName {
    scores: HashMap<Box<str>, Score>,
    others: Score,
}

impl ByName {
    fn add(&mut self, name: &str, has_won: Option<bool>) {
        if let Some(score) = self.scores.get_mut(name) {
            score.add(has_won);
        } else if name.is_empty() || self.scores.len() == MOST_NAMES {
            self.others.add(has_won);
        } else {
            self.scores.entry(name.into()).or_default().add(has_won);
        }
    }

    fn rows(&self) -> Vec<(Option<&str>, Score)> {
        let scores = self.scores.iter();
        let mut rows: Vec<_> = (scores.map(|(name, &score)| (Some(&**name), score))).collect();
        rows.sort_unstable_by_key(|&(name, score)| (Reverse(score.games), name));
        rows.extend((self.others.games > 0).then_some((None, self.others)));
        rows
    }
}

/// A player's games, by colour, by year, by opponent, and by the names that were taken for the player's.
#[derive(Clone, Debug)]
pub struct Wins {
    player: PartOfName,
    total: Score,
    black: Score,
    white: Score,
    on_time: Score,
    years: BTreeMap<Option<u16>, Score>,
    names: ByName,
    opponents: ByName,
    either_side: u64,
}

impl Wins {
    pub(super) fn new(player: PartOfName) -> Self {
        let (total, black, white, on_time, years, names, opponents) = Default::default();
        Self {
            player,
            total,
            black,
            white,
            on_time,
            years,
            names,
            opponents,
            either_side: 0,
        }
    }

    pub(super) fn add(&mut self, game: &Tallied<'_>) {
        let side = self.player.side(game.black, game.white);
        let (winner, [black, white]) = (game.winner(), game.short_names());
        let (score, own, opponent) = match side {
            Some(Color::Black) => (&mut self.black, black, white),
            Some(Color::White) => (&mut self.white, white, black),
            None => return self.either_side += 1,
        };
        let has_won = winner.map(|winner| Some(winner) == side);
        score.add(has_won);
        self.total.add(has_won);
        if game.has_ended_on_time() {
            self.on_time.add(has_won);
        }
        self.years.entry(game.year).or_default().add(has_won);
        self.names.add(own, has_won);
        self.opponents.add(opponent, has_won);
    }

    /// In all, as Black and as White.
    pub fn totals(&self) -> [Score; 3] {
        [self.total, self.black, self.white]
    }

    /// The games that were won or lost on time.
    pub fn on_time(&self) -> Score {
        self.on_time
    }

    /// The earliest first. The games of no known year are last, as `unknown`.
    pub fn years(&self) -> Vec<(String, Score)> {
        by_year(&self.years)
    }

    /// The most frequent first. A last row with no name has the rest.
    pub fn names(&self) -> Vec<(Option<&str>, Score)> {
        self.names.rows()
    }

    /// As [`names`](Self::names).
    pub fn opponents(&self) -> Vec<(Option<&str>, Score)> {
        self.opponents.rows()
    }

    /// The games that are left out, since either name could be the player's.
    pub fn either_side(&self) -> u64 {
        self.either_side
    }
}
