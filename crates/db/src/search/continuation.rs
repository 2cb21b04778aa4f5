//! One move that follows a pattern, and how it has fared.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kifu::Color;
use kifu_go::Point;
use serde::{Deserialize, Serialize};

/// The hits that have one next move, from [`Search::continuations`](crate::Search::continuations).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Continuation {
    pub(super) player: Color,
    pub(super) point: Point,
    pub(super) hits: u64,
    pub(super) wins: u64,
    pub(super) losses: u64,
    pub(super) at_once: u64,
    pub(super) years: Option<(u16, u16)>,
}

impl Continuation {
    /// Who plays, in the colours of the pattern as drawn.
    pub fn player(&self) -> Color {
        self.player
    }

    /// Where, counted from the top left of the pattern as drawn.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The hits after which it was the first move inside the pattern.
    pub fn hits(&self) -> u64 {
        self.hits
    }

    /// Those in which its player won.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// Those in which its player lost. A game with no known winner is neither won nor lost.
    pub fn losses(&self) -> u64 {
        self.losses
    }

    /// Those in which it was the very next move of the game.
    pub fn at_once(&self) -> u64 {
        self.at_once
    }

    /// The first and the last year in which it was played, if any of its games has a date.
    pub fn years(&self) -> Option<RangeInclusive<u16>> {
        self.years.map(|(first, last)| first..=last)
    }

    fn key(&self) -> (bool, Point) {
        (self.player == Color::White, self.point)
    }

    fn add(&mut self, other: &Self) {
        self.hits += other.hits;
        self.wins += other.wins;
        self.losses += other.losses;
        self.at_once += other.at_once;
        let both = self.years.into_iter().chain(other.years);
        self.years = both.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
    }
}

/// One continuation for each move, by whether it is White's and by its point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Continuations(BTreeMap<(bool, Point), Continuation>);

impl Continuations {
    pub(super) fn iter(&self) -> impl Iterator<Item = Continuation> {
        self.0.values().copied()
    }
}

impl Extend<Continuation> for Continuations {
    fn extend<I: IntoIterator<Item = Continuation>>(&mut self, more: I) {
        for next in more {
            let known = self.0.entry(next.key());
            known.and_modify(|known| known.add(&next)).or_insert(next);
        }
    }
}
