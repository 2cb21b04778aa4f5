//! How many records were dropped, and how many were kept beside a copy.

use std::fmt;

use super::choose::{Fate, Member};
use crate::numbers::{count, grouped};

/// What [`Dedupe::run`](super::Dedupe::run) did. It displays as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The records that were read.
    pub games: u64,
    /// Those that were dropped.
    pub dropped: u64,
    /// Those of the dropped that were merged into a record that stays.
    pub merged: u64,
    /// Those that stay beside a better copy, for comments, markup or variations that it lacks.
    pub kept_for_annotations: u64,
    /// Those that stay beside a record with their moves, since they are another game.
    pub kept_as_other_games: u64,
}

impl Summary {
    pub(super) fn of(games: u32, members: &[Member]) -> Self {
        let with = |fate| members.iter().filter(|it| it.fate == fate).count() as u64;
        Self {
            games: games.into(),
            dropped: with(Fate::Dropped) + with(Fate::Merged),
            merged: with(Fate::Merged),
            kept_for_annotations: with(Fate::Annotated),
            kept_as_other_games: with(Fate::OtherGame),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let copies = |number| match number {
            1 => "1 copy".to_owned(),
            _ => format!("{} copies", grouped(number)),
        };
        let (kept, games) = (self.games - self.dropped, count(self.games, "game"));
        let (kept, dropped) = (grouped(kept), copies(self.dropped));
        write!(f, "kept {kept} of {games} and dropped {dropped}")?;
        if self.merged > 0 {
            write!(f, "; merged {} of those first", grouped(self.merged))?;
        }
        if self.kept_for_annotations > 0 {
            let copies = copies(self.kept_for_annotations);
            write!(
                f,
                "; kept {copies} with other comments, markup or variations"
            )?;
        }
        if self.kept_as_other_games > 0 {
            let games = count(self.kept_as_other_games, "game");
            write!(
                f,
                "; kept {games} with another's moves but other players, date or winner"
            )?;
        }
        Ok(())
    }
}
