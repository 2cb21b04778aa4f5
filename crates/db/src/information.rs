//! The game information that selects games and tallies hits, from a game's text or kept beside it.

use std::borrow::Cow;

use kifu::Color;
use kifu_go::{Date, GameInfo, Rank, Size};

/// Each method gives what that of [`GameInfo`] does.
pub(crate) trait Information {
    fn player(&self, color: Color) -> Option<Cow<'_, str>>;
    fn rank(&self, color: Color) -> Option<Rank>;
    fn date(&self) -> Option<Date>;
    fn size(&self) -> Option<Size>;
    fn winner(&self) -> Option<Color>;
    fn komi(&self) -> Option<f64>;
    fn handicap(&self) -> Option<u32>;
}

impl Information for GameInfo<'_> {
    fn player(&self, color: Color) -> Option<Cow<'_, str>> {
        self.player(color)
    }

    fn rank(&self, color: Color) -> Option<Rank> {
        self.rank(color)
    }

    fn date(&self) -> Option<Date> {
        self.date()
    }

    fn size(&self) -> Option<Size> {
        self.size()
    }

    fn winner(&self) -> Option<Color> {
        self.winner()
    }

    fn komi(&self) -> Option<f64> {
        self.komi()
    }

    fn handicap(&self) -> Option<u32> {
        self.handicap()
    }
}

/// Information that has been parsed once, for many searches.
#[derive(Clone, Debug)]
pub(crate) struct KeptInformation {
    /// Black's, then White's.
    players: [Option<Box<str>>; 2],
    ranks: [Option<Rank>; 2],
    date: Option<Date>,
    size: Option<Size>,
    winner: Option<Color>,
    komi: Option<f64>,
    handicap: Option<u32>,
}

impl KeptInformation {
    pub(crate) fn new(info: &GameInfo<'_>) -> Self {
        let colors = [Color::Black, Color::White];
        Self {
            players: colors.map(|color| info.player(color).map(Box::from)),
            ranks: colors.map(|color| info.rank(color)),
            date: info.date(),
            size: info.size(),
            winner: info.winner(),
            komi: info.komi(),
            handicap: info.handicap(),
        }
    }

    /// The bytes that it has allocated.
    pub(crate) fn memory(&self) -> usize {
        self.players.iter().flatten().map(|name| name.len()).sum()
    }
}

impl Information for KeptInformation {
    fn player(&self, color: Color) -> Option<Cow<'_, str>> {
        let name = &self.players[usize::from(color == Color::White)];
        name.as_deref().map(Cow::Borrowed)
    }

    fn rank(&self, color: Color) -> Option<Rank> {
        self.ranks[usize::from(color == Color::White)]
    }

    fn date(&self) -> Option<Date> {
        self.date
    }

    fn size(&self) -> Option<Size> {
        self.size
    }

    fn winner(&self) -> Option<Color> {
        self.winner
    }

    fn komi(&self) -> Option<f64> {
        self.komi
    }

    fn handicap(&self) -> Option<u32> {
        self.handicap
    }
}
