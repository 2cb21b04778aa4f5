//! Where a pattern occurs in a database, and what is played there next.

pub(crate) mod continuation;
pub(crate) mod counts;
pub(crate) mod follow;
mod json;
mod svg;
mod table;
mod tally;

use kifu_go::{Matcher, Pattern};

use self::continuation::Continuation;
use self::counts::SearchCounts;
use self::tally::NextMoves;
use crate::packed::unpack;
use crate::record::Record;
use crate::scan::Scan;
use crate::scan::item::Item;
use crate::scan::parallel::stream::Stream;

/// The hits of a pattern in any number of games, and the moves that followed. It displays as a
/// diagram above a table. Its memory does not grow with the games.
///
/// ```
/// use kifu_db::{Scan, Search};
///
/// let games = &b"(;RE[W+R];B[qq];W[pp])(;RE[B+R];B[jj];W[cc];B[dd])(;B[pd])"[..];
/// let three_three = "+----\n|....\n|....\n|..X.\n|....".parse()?;
/// let mut search = Search::new(three_three);
/// search.run(Scan::from_reader("memory", games), |_| Ok::<_, std::io::Error>(()))?;
/// assert_eq!((search.searched(), search.games(), search.hits()), (3, 2, 2));
///
/// let shoulder_hit = search.continuations()[0];
/// assert_eq!(shoulder_hit.player(), kifu::Color::White);
/// assert_eq!((shoulder_hit.hits(), shoulder_hit.wins()), (2, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    pattern: Pattern,
    counts: SearchCounts,
}

impl Search {
    /// A search that has seen no games.
    pub fn new(pattern: Pattern) -> Self {
        let counts = SearchCounts::default();
        Self { pattern, counts }
    }

    /// Searches the scan's games, and shows `visit` each item, so that it can report errors and
    /// repairs. A game that is not Go has no hits.
    ///
    /// # Errors
    ///
    /// The first of `visit`, which ends the scan.
    pub fn run<E>(
        &mut self,
        scan: Scan,
        mut visit: impl FnMut(&Item<'_, ()>) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = tally::work(self.pattern.clone());
        scan.spill(true).run_with(Matcher::new, work, |item| {
            self.add(&item);
            visit(&item)
        })
    }

    /// Starts the scan, for a caller who pulls its items and [`add`](Self::add)s them. Dropping the
    /// stream cancels the search.
    pub fn stream(&self, scan: Scan) -> Stream<()> {
        let work = tally::work(self.pattern.clone());
        scan.spill(true).stream(Matcher::new, work)
    }

    /// Counts an item of a [`stream`](Self::stream).
    pub fn add(&mut self, item: &Item<'_, ()>) {
        match item {
            Item::Game { output, .. } => self.counts.add_game(unpack(output)),
            Item::RankedInDan => self.counts.ranked_in_dan += 1,
            _ => {}
        }
    }

    /// Searches one game, and gives the number of moves that had been played at its first hit.
    #[inline]
    pub(crate) fn add_record(&mut self, record: &Record<'_>, matcher: &mut Matcher) -> Option<u32> {
        let (mut next_moves, mut first) = (NextMoves::new(record), None);
        record.visit_hits(matcher, &self.pattern, |hit| {
            first.get_or_insert(hit.moves());
            self.counts.add_hit(next_moves.after(&hit));
        });
        self.counts.end_game(first.is_some());
        first
    }

    /// What it has counted.
    pub fn counts(&self) -> &SearchCounts {
        &self.counts
    }

    /// Adds what a search of other games has counted for the same pattern.
    pub fn add_counts(&mut self, other: &SearchCounts) {
        self.counts.add(other);
    }

    /// The games that were not searched only because of a [rank such as `9d`](Item::RankedInDan).
    pub fn ranked_in_dan(&self) -> u64 {
        self.counts.ranked_in_dan
    }

    /// The games that were searched.
    pub fn searched(&self) -> u64 {
        self.counts.searched
    }

    /// The games that have a hit.
    pub fn games(&self) -> u64 {
        self.counts.games
    }

    /// The [hits](kifu_go::Hit), of which a game may have several.
    pub fn hits(&self) -> u64 {
        self.counts.hits
    }

    /// The moves that were played next, the most frequent first. Some hits have none.
    pub fn continuations(&self) -> Vec<Continuation> {
        self.counts.continuations()
    }
}
