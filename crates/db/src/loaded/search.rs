//! Searches loaded games.

use std::convert::Infallible;

use kifu_go::{Matcher, Pattern};

use super::LoadedGames;
use super::fold::Sum;
use crate::record::Record;
use crate::scan::item::Item;
use crate::search::Search;
use crate::select::Selection;

impl LoadedGames {
    /// Gives what [`Search::run`] would for a scan with this selection, on all cores.
    /// [`LoadedGames`] has an example.
    pub fn search(&self, pattern: &Pattern, selection: &Selection) -> Search {
        let Ok(search) = self.try_search(pattern, selection, 0, || Ok::<_, Infallible>(()));
        search
    }

    /// As [`search`](Self::search), on so many threads, where 0 means one for each core. It can be
    /// cancelled: the calling thread calls `go_on` after every few games.
    ///
    /// # Errors
    ///
    /// The first of `go_on`, which ends the search.
    pub fn try_search<E>(
        &self,
        pattern: &Pattern,
        selection: &Selection,
        jobs: usize,
        go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Search, E> {
        self.fold(&Search::new(pattern.clone()), selection, jobs, go_on)
    }
}

impl Sum for Search {
    #[inline]
    fn add(&mut self, _: usize, record: &Record<'_>, matcher: &mut Matcher) {
        self.add_record(record, matcher);
    }

    fn add_ranked_in_dan(&mut self) {
        Search::add(self, &Item::RankedInDan);
    }

    fn merge(&mut self, other: Self) {
        self.add_counts(other.counts());
    }
}
