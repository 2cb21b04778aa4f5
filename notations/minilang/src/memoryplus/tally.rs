//! The score, and what it is made from.

use std::fmt;
use std::time::Duration;

const PAIR_POINTS: u64 = 100;
const MISS_COST: u64 = 10;
const HELP_COST: u64 = 25;

/// How a game stands. `Display` writes it on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(super) pairs: u64,
    pub(super) found: u64,
    pub(super) attempts: u64,
    pub(super) helps: u64,
    pub(super) elapsed: Duration,
}

impl Tally {
    /// How many pairs were dealt.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// How many pairs have been found.
    pub fn found(&self) -> u64 {
        self.found
    }

    /// How many times two cards have been turned.
    pub fn attempts(&self) -> u64 {
        self.attempts
    }

    /// How many times help has been given.
    pub fn helps(&self) -> u64 {
        self.helps
    }

    /// The time since `start`. It stops when the last pair is found.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// 100 a pair, less 10 a failed attempt, 25 a help and 1 a second, but never below 0.
    pub fn score(&self) -> u64 {
        (self.found * PAIR_POINTS)
            .saturating_sub((self.attempts - self.found) * MISS_COST)
            .saturating_sub(self.helps * HELP_COST)
            .saturating_sub(self.elapsed.as_secs())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Score {}, pairs {}/{}, attempts {}, help {}, time {}s",
            self.score(),
            self.found,
            self.pairs,
            self.attempts,
            self.helps,
            self.elapsed.as_secs(),
        )
    }
}
