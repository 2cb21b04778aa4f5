//! Where one game leaves a database, on the whole board and in each corner.

pub(crate) mod departure;
mod json;
mod table;

use std::sync::Arc;

use kifu::Game;
use kifu_go::internal::FollowedGame;
use kifu_go::{Matcher, PatternError, Size};
use serde::{Deserialize, Serialize};

use self::departure::Departure;
use super::counts::SearchCounts;
use super::tally::{NextMove, NextMoves};
use crate::packed::{pack, unpack};
use crate::record::Record;
use crate::scan::Scan;
use crate::scan::item::Item;
use crate::scan::parallel::stream::Stream;

/// Looks for every position of one game at once, under the symmetries and in any order of moves, in
/// the games on its size of board. It displays as a diagram above a table.
///
/// ```
/// use kifu_db::{Follow, Scan};
///
/// let mine = kifu::games(b"(;B[pd];W[dp];B[jj])").next().unwrap()?;
/// let games = &b"(;B[dd];W[pp];B[pd])(;B[pp];W[dp])"[..];
/// let mut follow = Follow::new(&mine, true)?;
/// follow.run(Scan::from_reader("memory", games), |_| Ok::<_, std::io::Error>(()))?;
///
/// let board = follow.board();
/// assert_eq!((board.number(), board.games()), (Some(3), 1));
/// assert_eq!(board.instead()[0].point().to_string(), "pp");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follow {
    followed: Arc<FollowedGame>,
    counts: FollowCounts,
}

/// The counts of a [`Follow`], which another process can send to be added to one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FollowCounts {
    searched: u64,
    ranked_in_dan: u64,
    /// For each position, a search of the games that have it. Its hits are complete only if no game
    /// has the next position.
    positions: Vec<SearchCounts>,
}

impl Follow {
    /// Follows a game's main line, and has seen no other games. With `swaps_colors`, a position is
    /// also found with Black and White swapped.
    ///
    /// # Errors
    ///
    /// The game is not Go, has an impossible size or more than 1,000 moves, or was read strictly and
    /// is not valid SGF.
    pub fn new(game: &Game<'_>, swaps_colors: bool) -> Result<Self, PatternError> {
        Ok(Self::of(Arc::new(FollowedGame::new(game, swaps_colors)?)))
    }

    pub(crate) fn without_games(&self) -> Self {
        Self::of(self.followed.clone())
    }

    fn of(followed: Arc<FollowedGame>) -> Self {
        let counts = FollowCounts {
            positions: vec![SearchCounts::default(); followed.positions.len()],
            ..FollowCounts::default()
        };
        Self { followed, counts }
    }

    /// Searches the scan's games, and shows `visit` each item, so that it can report errors and
    /// repairs.
    ///
    /// # Errors
    ///
    /// The first of `visit`, which ends the scan.
    pub fn run<E>(
        &mut self,
        scan: Scan,
        mut visit: impl FnMut(&Item<'_, ()>) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = work(self.followed.clone());
        scan.spill(true).run_with(Matcher::new, work, |item| {
            self.add(&item);
            visit(&item)
        })
    }

    /// Starts the scan, for a caller who pulls its items and [`add`](Self::add)s them. Dropping the
    /// stream cancels it.
    pub fn stream(&self, scan: Scan) -> Stream<()> {
        (scan.spill(true)).stream(Matcher::new, work(self.followed.clone()))
    }

    /// Counts an item of a [`stream`](Self::stream).
    pub fn add(&mut self, item: &Item<'_, ()>) {
        match item {
            Item::Game { output, .. } => {
                self.counts.searched += 1;
                for (position, hits) in unpack::<(usize, Vec<Option<NextMove>>)>(output) {
                    if let Some(counts) = self.counts.positions.get_mut(position) {
                        counts.add_game(hits.into_iter());
                    }
                }
            }
            Item::RankedInDan => self.counts.ranked_in_dan += 1,
            _ => {}
        }
    }

    pub(crate) fn add_record(&mut self, record: &Record<'_>, matcher: &mut Matcher) {
        self.counts.searched += 1;
        visit_positions(record, &self.followed, matcher, |position, hits| {
            self.counts.positions[position].add_game(hits.iter().copied());
        });
    }

    /// What it has counted.
    pub fn counts(&self) -> &FollowCounts {
        &self.counts
    }

    /// Adds what was counted of other games, in following the same game.
    pub fn add_counts(&mut self, other: &FollowCounts) {
        self.counts.searched += other.searched;
        self.counts.ranked_in_dan += other.ranked_in_dan;
        let pairs = self.counts.positions.iter_mut().zip(&other.positions);
        pairs.for_each(|(own, other)| own.add(other));
    }

    /// The games that were searched, on any size of board.
    pub fn searched(&self) -> u64 {
        self.counts.searched
    }

    /// The games that were not searched only because of a [rank such as `9d`](Item::RankedInDan).
    pub fn ranked_in_dan(&self) -> u64 {
        self.counts.ranked_in_dan
    }

    /// The size of the followed game's board.
    pub fn size(&self) -> Size {
        self.followed.size
    }

    /// Where the game leaves the others on the whole board.
    pub fn board(&self) -> Departure<'_> {
        let board = self.departures().next();
        board.expect("the board has a position before any move")
    }

    /// Where it leaves them in the upper left, upper right, lower left and lower right corner. A
    /// corner is a square of half the board's side, rounded down, so a board of one line has none.
    pub fn corners(&self) -> impl Iterator<Item = Departure<'_>> {
        self.departures().skip(1)
    }

    fn departures(&self) -> impl Iterator<Item = Departure<'_>> {
        let (followed, mut counts) = (&*self.followed, &self.counts.positions[..]);
        let areas = (followed.positions).split_inclusive(|position| position.next.is_none());
        areas.map(move |positions| {
            let own;
            (own, counts) = counts.split_at(positions.len());
            Departure::new(followed, positions, own)
        })
    }
}

/// The work of a scan that follows this game.
fn work(
    followed: Arc<FollowedGame>,
) -> impl Fn(&mut Matcher, &Record<'_>, &mut Vec<u8>) -> Result<(), kifu::Error> {
    move |matcher, record, output| {
        visit_positions(record, &followed, matcher, |position, hits| {
            pack(&(position, hits), output);
        });
        Ok(())
    }
}

/// Shows `visit` each position that the game has, and the move that follows each of its hits.
fn visit_positions(
    record: &Record<'_>,
    followed: &FollowedGame,
    matcher: &mut Matcher,
    mut visit: impl FnMut(usize, &[Option<NextMove>]),
) {
    let (mut next_moves, mut moves) = (NextMoves::new(record), Vec::new());
    let found = followed.find_in(matcher, record.whole(), record.changes());
    let mut found = found.peekable();
    while let Some((position, hits)) = found.next() {
        // The followed game does not leave here, so nothing is played instead.
        let goes_on = followed.positions[position].next.is_some()
            && found.peek().is_some_and(|next| next.0 == position + 1);
        moves.clear();
        if !goes_on {
            moves.extend(hits.map(|hit| next_moves.after(&hit)));
        }
        visit(position, &moves);
    }
}
