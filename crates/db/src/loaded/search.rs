//! Searches loaded games on all cores.

use std::convert::Infallible;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use kifu_go::{Matcher, Pattern};

use super::LoadedGames;
use crate::scan::settings::threads_for;
use crate::search::Search;
use crate::select::Selection;

/// A thread takes so many games at a time. Their first changes are fetched from memory together.
const CHUNK: usize = 64;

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
        let job = &Job {
            games: self,
            pattern,
            selection,
            next: AtomicUsize::new(0),
        };
        let threads = match selection.games_allowed() {
            u64::MAX => threads_for(jobs).min(self.len().div_ceil(CHUNK)),
            // Which games come first is known only to a thread that sees them all.
            _ => 1,
        };
        thread::scope(|scope| {
            let help = || job.run(|| Ok::<_, Infallible>(()));
            // The games of a thread that cannot start are taken by the others.
            let start = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..threads).map_while(start).collect();
            let mut search = job.run(go_on).inspect_err(|_| job.cancel())?;
            for helper in helpers {
                let Ok(part) = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
                search.merge(&part);
            }
            Ok(search)
        })
    }
}

/// What the threads of one search share.
struct Job<'a> {
    games: &'a LoadedGames,
    pattern: &'a Pattern,
    selection: &'a Selection,
    /// The first game that no thread has taken.
    next: AtomicUsize,
}

impl Job<'_> {
    fn run<E>(&self, mut go_on: impl FnMut() -> Result<(), E>) -> Result<Search, E> {
        let (mut search, mut matcher) = (Search::new(self.pattern.clone()), Matcher::new());
        // Threads that share a regex contend for its scratch space.
        let (selection, games) = (self.selection.clone(), &self.games.games);
        while let Some(rest @ [_, ..]) = games.get(self.next.fetch_add(CHUNK, Ordering::Relaxed)..)
        {
            go_on()?;
            let chunk = &rest[..rest.len().min(CHUNK)];
            chunk.iter().for_each(|(_, game)| game.prefetch());
            for (source, game) in chunk {
                if search.searched() == selection.games_allowed() {
                    return Ok(search);
                }
                search.add_record(&game.record(source), self.pattern, &selection, &mut matcher);
            }
        }
        Ok(search)
    }

    fn cancel(&self) {
        self.next.store(self.games.len(), Ordering::Relaxed);
    }
}
