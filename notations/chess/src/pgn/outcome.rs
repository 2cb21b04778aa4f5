//! Results, and the ways in which they are spelt.

use std::fmt;

use super::spelling::match_word;
use crate::board::piece::Color;

const OUTCOMES: &[(&str, Outcome)] = &[
    ("1-0", Outcome::Win(Color::White)),
    ("0-1", Outcome::Win(Color::Black)),
    ("1/2-1/2", Outcome::Draw),
    ("*", Outcome::Unknown),
    ("1–0", Outcome::Win(Color::White)),
    ("0–1", Outcome::Win(Color::Black)),
    ("1/2–1/2", Outcome::Draw),
    ("½-½", Outcome::Draw),
    ("½–½", Outcome::Draw),
    ("1/2", Outcome::Draw),
];

/// How a game ended. It displays as PGN's marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: unfinished, abandoned or not known.
    Unknown,
}

impl Outcome {
    /// The outcome that a marker or the value of a `Result` tag stands for.
    pub fn from_marker(marker: &str) -> Option<Self> {
        let marker = marker.trim();
        let (outcome, len) = Self::scan(marker.as_bytes())?;
        (len == marker.len()).then_some(outcome)
    }

    /// The result at the start of `bytes`, and its length.
    pub(super) fn scan(bytes: &[u8]) -> Option<(Self, usize)> {
        (OUTCOMES.iter()).find_map(|&(word, outcome)| Some((outcome, match_word(bytes, word)?)))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}
