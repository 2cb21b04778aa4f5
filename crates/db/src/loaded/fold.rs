//! Sums up the selected games of those that are loaded, on all cores.

use std::convert::Infallible;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use kifu_go::Matcher;

use super::LoadedGames;
use crate::record::Record;
use crate::scan::settings::threads_for;
use crate::select::Selection;

/// A thread takes so many games at a time. Their first changes are fetched from memory together.
const CHUNK: usize = 64;

/// What is made of games. Each thread fills a clone, with games that come in order but with gaps.
pub(super) trait Sum: Clone + Send + Sync {
    /// Adds a selected game, which has this place among the loaded ones.
    fn add(&mut self, index: usize, record: &Record<'_>, matcher: &mut Matcher);

    /// Counts a game that is left out only because of a [rank such as `9d`](crate::Item::RankedInDan).
    fn add_ranked_in_dan(&mut self);

    /// Adds a sum of other games.
    fn merge(&mut self, other: Self);
}

impl LoadedGames {
    /// The calling thread calls `go_on` after every few games, and its first error ends the work.
    pub(super) fn fold<S: Sum, E>(
        &self,
        empty: &S,
        selection: &Selection,
        jobs: usize,
        go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<S, E> {
        let job = &Job {
            games: self,
            selection,
            next: AtomicUsize::new(0),
        };
        let threads = match selection.games_allowed() {
            u64::MAX => threads_for(jobs).min(self.len().div_ceil(CHUNK)),
            // Which games come first is known only to a thread that sees them all.
            _ => 1,
        };
        thread::scope(|scope| {
            let help = || job.run(empty.clone(), || Ok::<_, Infallible>(()));
            // The games of a thread that cannot start are taken by the others.
            let start = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..threads).map_while(start).collect();
            let mut sum = job
                .run(empty.clone(), go_on)
                .inspect_err(|_| job.cancel())?;
            for helper in helpers {
                let Ok(part) = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
                sum.merge(part);
            }
            Ok(sum)
        })
    }
}

/// What the threads share.
struct Job<'a> {
    games: &'a LoadedGames,
    selection: &'a Selection,
    /// The first game that no thread has taken.
    next: AtomicUsize,
}

impl Job<'_> {
    fn run<S: Sum, E>(&self, mut sum: S, mut go_on: impl FnMut() -> Result<(), E>) -> Result<S, E> {
        // Threads that share a regex contend for its scratch space.
        let selection = self.selection.clone();
        let (mut matcher, mut allowed) = (Matcher::new(), selection.games_allowed());
        loop {
            let first = self.next.fetch_add(CHUNK, Ordering::Relaxed);
            let Some(rest @ [_, ..]) = self.games.games.get(first..) else {
                return Ok(sum);
            };
            go_on()?;
            let chunk = &rest[..rest.len().min(CHUNK)];
            chunk.iter().for_each(|(_, game)| game.prefetch());
            for (index, (source, game)) in (first..).zip(chunk) {
                let record = game.record(source);
                if allowed == 0 {
                    return Ok(sum);
                } else if selection.matches(&record) {
                    allowed -= 1;
                    sum.add(index, &record, &mut matcher);
                } else if selection.may_miss_professionals(&record) {
                    sum.add_ranked_in_dan();
                }
            }
        }
    }

    fn cancel(&self) {
        self.next.store(self.games.len(), Ordering::Relaxed);
    }
}
