//! A search of loaded games that also tells which games have the pattern, and in which years.

use std::collections::BTreeMap;

use kifu_go::{Matcher, Pattern};

use super::LoadedGames;
use super::fold::Sum;
use crate::record::Record;
use crate::search::Search;
use crate::select::Selection;

/// A game that has a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    index: usize,
    moves: u32,
}

impl Match {
    /// The game's place, for [`LoadedGames::get`].
    pub fn index(self) -> usize {
        self.index
    }

    /// How many moves had been played at its first hit.
    pub fn moves(self) -> u32 {
        self.moves
    }
}

/// The games that have a pattern, with a [`Search`] for each year.
///
/// ```
/// use kifu_db::{LoadedGames, Scan, Selection};
///
/// let text = &b"(;DT[1933];B[jj])(;DT[1933];B[pd];W[qq])(;DT[2017];B[cc])"[..];
/// let mut games = LoadedGames::new();
/// games.load(Scan::from_reader("memory", text), |_| Ok::<_, std::io::Error>(()))?;
///
/// let three_three = "+----\n|....\n|....\n|..X.\n|....".parse()?;
/// let matches = games.matches(&three_three, &Selection::new(), 0, || Ok::<_, std::io::Error>(()))?;
/// let found = matches.games().iter().map(|game| (game.index(), game.moves()));
/// assert!(found.eq([(1, 2), (2, 1)]));
/// let years = matches.years().map(|(year, search)| (year, search.games(), search.searched()));
/// assert!(years.eq([(1933, 1, 2), (2017, 1, 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matches {
    pattern: Pattern,
    games: Vec<Match>,
    /// `None` has the games with no date.
    years: BTreeMap<Option<u16>, Search>,
}

impl Matches {
    /// The games that have a hit, in the order of the input.
    pub fn games(&self) -> &[Match] {
        &self.games
    }

    /// What [`LoadedGames::search`] gives.
    pub fn total(&self) -> Search {
        let mut total = Search::new(self.pattern.clone());
        self.years
            .values()
            .for_each(|search| total.add_counts(search.counts()));
        total
    }

    /// The search of each year in which a selected game was played, the earliest first.
    pub fn years(&self) -> impl Iterator<Item = (u16, &Search)> {
        (self.years.iter()).filter_map(|(&year, search)| Some((year?, search)))
    }

    #[inline]
    fn of_year(&mut self, year: Option<u16>) -> &mut Search {
        let search = || Search::new(self.pattern.clone());
        self.years.entry(year).or_insert_with(search)
    }
}

impl Sum for Matches {
    #[inline]
    fn add(&mut self, index: usize, record: &Record<'_>, matcher: &mut Matcher) {
        let date = record.information().and_then(|info| info.date());
        let search = self.of_year(date.map(|date| date.year()));
        if let Some(moves) = search.add_record(record, matcher) {
            self.games.push(Match { index, moves });
        }
    }

    fn add_ranked_in_dan(&mut self) {
        self.of_year(None).add_ranked_in_dan();
    }

    fn merge(&mut self, other: Self) {
        self.games.extend(other.games);
        // A stable sort only has to merge the two runs.
        self.games.sort_by_key(|game| game.index);
        for (year, search) in other.years {
            self.of_year(year).add_counts(search.counts());
        }
    }
}

impl LoadedGames {
    /// As [`try_search`](Self::try_search), with the games and their years. [`Matches`] has an example.
    ///
    /// # Errors
    ///
    /// The first of `go_on`, which ends the search.
    pub fn matches<E>(
        &self,
        pattern: &Pattern,
        selection: &Selection,
        jobs: usize,
        go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Matches, E> {
        let none = Matches {
            pattern: pattern.clone(),
            games: Vec::new(),
            years: BTreeMap::new(),
        };
        self.fold(&none, selection, jobs, go_on)
    }
}
