//! One thing that is asked of a game.

use std::fmt;
use std::ops::Bound::{Excluded, Included};
use std::ops::RangeBounds;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use kifu::Color;
use kifu_go::{Date, Pattern, Rank, Size};

use super::condition::Condition;
use super::name::PartOfName;
use super::range::Range;
use crate::information::Information;
use crate::record::Record;

#[derive(Clone, Debug)]
pub(super) enum Criterion {
    Info(InfoCriterion),
    Where(Condition),
    Moves(Range<u64>),
    Pattern(Pattern),
    Legal,
    Custom(Test),
}

/// What the game information alone can answer. A colour of `None` stands for both players.
#[derive(Clone, Debug)]
pub(super) enum InfoCriterion {
    Name(Option<Color>, PartOfName),
    Rank(Option<Color>, Range<Rank>),
    Since(Date),
    Until(Date),
    Side(Range<u8>),
    Size(Size),
    Winner(Color),
    Komi(Range<f64>),
    Handicap(Range<u32>),
}

/// How names and ranks are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub(super) needs_whole_name: bool,
    pub(super) takes_dan_as_professional: bool,
}

impl Reading {
    fn rank(self, rank: Rank) -> Rank {
        if !self.takes_dan_as_professional {
            return rank;
        }
        let dan = (1..=9).find(|&dan| Rank::dan(dan) == Some(rank));
        dan.and_then(Rank::professional).unwrap_or(rank)
    }
}

/// The caller's closure. A selection is unwind safe, and does not become less so by holding one.
#[derive(Clone)]
pub(super) struct Test(Arc<AssertUnwindSafe<Box<TestFn>>>);

type TestFn = dyn Fn(&Record<'_>) -> bool + Send + Sync;

impl Test {
    pub(super) fn new(test: Box<TestFn>) -> Self {
        Self(Arc::new(AssertUnwindSafe(test)))
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Test").finish_non_exhaustive()
    }
}

impl Criterion {
    /// Orders criteria by how much of a game they may have to read.
    pub(super) fn cost(&self) -> u8 {
        match self {
            Self::Info(_) => 0,
            Self::Where(condition) if condition.needs_pattern() => 5,
            Self::Where(condition) => 1 + u8::from(condition.reads_all_nodes()),
            Self::Moves(_) => 2,
            Self::Pattern(_) => 3,
            Self::Legal => 4,
            Self::Custom(_) => 6,
        }
    }

    /// Whether it asks when the pattern held, and so must be tried after that.
    pub(super) fn needs_pattern(&self) -> bool {
        matches!(self, Self::Where(condition) if condition.needs_pattern())
    }

    pub(super) fn is_met(&self, record: &Record<'_>, reading: Reading) -> bool {
        match self {
            Self::Info(criterion) => record
                .information()
                .is_some_and(|info| criterion.is_met(info, reading)),
            Self::Where(condition) => condition.is_met(record),
            Self::Moves(range) => range.holds(record.counts().ok().map(|counts| counts.moves())),
            Self::Pattern(pattern) => record.has_pattern(pattern),
            Self::Legal => record.is_legal(),
            Self::Custom(Test(test)) => (test.0)(record),
        }
    }
}

impl InfoCriterion {
    /// Whether it is a range of ranks that takes no amateur.
    pub(super) fn asks_for_professionals(&self) -> bool {
        let Self::Rank(_, range) = self else {
            return false;
        };
        matches!(range.start_bound(), Included(&rank) | Excluded(&rank) if Some(rank) >= Rank::professional(1))
    }

    pub(super) fn is_met(&self, info: &dyn Information, reading: Reading) -> bool {
        let players = |wanted: Option<Color>| {
            [Color::Black, Color::White]
                .into_iter()
                .filter(move |&colour| wanted.is_none_or(|c| c == colour))
        };
        let (name, rank) = (|colour| info.player(colour), |colour| info.rank(colour));
        match self {
            Self::Name(colour, part) => players(*colour).filter_map(name).any(|name| {
                if reading.needs_whole_name {
                    part.is_all_of(&name)
                } else {
                    part.is_in(&name)
                }
            }),
            Self::Rank(colour, range) => players(*colour)
                .all(|colour| range.holds(rank(colour).map(|rank| reading.rank(rank)))),
            Self::Since(start) => info
                .date()
                .is_some_and(|date| date.first_day() >= start.first_day()),
            Self::Until(end) => info
                .date()
                .is_some_and(|date| date.last_day() <= end.last_day()),
            Self::Side(range) => range.holds(info.size().and_then(Size::side)),
            Self::Size(size) => info.size() == Some(*size),
            Self::Winner(colour) => info.winner() == Some(*colour),
            Self::Komi(range) => range.holds(info.komi()),
            Self::Handicap(range) => range.holds(info.handicap()),
        }
    }
}
