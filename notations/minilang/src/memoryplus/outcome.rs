//! What a command did.

use std::fmt;

/// What a command did. `Display` says so in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// New cards were dealt.
    Started,
    /// The two cards are a pair.
    Matched,
    /// The two cards differ.
    Missed,
    /// Cards were highlighted.
    Helped,
    /// The two cards are the last pair.
    Won,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Started => "The cards are dealt.",
            Self::Matched => "A pair!",
            Self::Missed => "Not a pair.",
            Self::Helped => "Its match is one of the highlighted cards.",
            Self::Won => "You win: every pair is found!",
        })
    }
}
