//! Where a pattern occurs in a database, and what is played there next.

pub(crate) mod continuation;
mod json;
mod svg;
mod table;
mod tally;

use std::cmp::Reverse;

use kifu_go::{Matcher, Pattern};

use self::continuation::{Continuation, Continuations};
use self::tally::NextMove;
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
    searched: u64,
    games: u64,
    hits: u64,
    ranked_in_dan: u64,
    continuations: Continuations,
}

impl Search {
    /// A search that has seen no games.
    pub fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            searched: 0,
            games: 0,
            hits: 0,
            ranked_in_dan: 0,
            continuations: Continuations::default(),
        }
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
            Item::Game { output, .. } => {
                self.searched += 1;
                self.games += u64::from(!output.is_empty());
                for next in unpack::<Option<NextMove>>(output) {
                    self.hits += 1;
                    (self.continuations).extend(next.and_then(NextMove::continuation));
                }
            }
            Item::RankedInDan => self.ranked_in_dan += 1,
            _ => {}
        }
    }

    /// Searches one game, and gives the number of moves that had been played at its first hit.
    #[inline]
    pub(crate) fn add_record(&mut self, record: &Record<'_>, matcher: &mut Matcher) -> Option<u32> {
        let first = tally::visit_next_moves(record, &self.pattern, matcher, |next| {
            self.hits += 1;
            (self.continuations).extend(next.and_then(NextMove::continuation));
        });
        self.searched += 1;
        self.games += u64::from(first.is_some());
        first
    }

    /// Adds a search of other games for the same pattern.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.searched += other.searched;
        self.games += other.games;
        self.hits += other.hits;
        self.ranked_in_dan += other.ranked_in_dan;
        self.continuations.extend(other.continuations.iter());
    }

    /// The games that were not searched only because of a [rank such as `9d`](Item::RankedInDan).
    pub fn ranked_in_dan(&self) -> u64 {
        self.ranked_in_dan
    }

    /// The games that were searched.
    pub fn searched(&self) -> u64 {
        self.searched
    }

    /// The games that have a hit.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The [hits](kifu_go::Hit), of which a game may have several.
    pub fn hits(&self) -> u64 {
        self.hits
    }

    /// The moves that were played next, the most frequent first. Some hits have none.
    pub fn continuations(&self) -> Vec<Continuation> {
        let mut all: Vec<_> = self.continuations.iter().collect();
        all.sort_by_key(|next| Reverse(next.hits()));
        all
    }
}
