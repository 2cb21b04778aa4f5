//! Follows a game through loaded games.

use kifu_go::Matcher;

use super::LoadedGames;
use super::fold::Sum;
use crate::record::Record;
use crate::scan::item::Item;
use crate::search::follow::Follow;
use crate::select::Selection;

impl LoadedGames {
    /// Gives what [`Follow::run`] would make of a new `follow`, for a scan with this selection.
    /// `jobs` and `go_on` are as for [`try_search`](Self::try_search).
    ///
    /// # Errors
    ///
    /// The first of `go_on`, which ends the search.
    pub fn follow<E>(
        &self,
        follow: &Follow,
        selection: &Selection,
        jobs: usize,
        go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Follow, E> {
        self.fold(&follow.without_games(), selection, jobs, go_on)
    }
}

impl Sum for Follow {
    fn add(&mut self, _: usize, record: &Record<'_>, matcher: &mut Matcher) {
        self.add_record(record, matcher);
    }

    fn add_ranked_in_dan(&mut self) {
        Follow::add(self, &Item::RankedInDan);
    }

    fn merge(&mut self, other: Self) {
        self.add_counts(other.counts());
    }
}
