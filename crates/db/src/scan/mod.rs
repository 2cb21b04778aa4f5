//! Reading many games on many threads, with the results in input order.
//!
//! `read` finds the games, `worker` selects them and does the caller's work, and `results` turns
//! what came of that into items. With one job those three are the whole scan. With more, `threads`
//! runs them on each thread and `pipeline` keeps the order.

mod pipeline;
mod read;
mod results;
mod sources;
mod threads;
mod worker;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use kifu::Game;
use kifu_input::Entry;

use crate::{Error, Record, Selection};
use read::{Flow, InputReader, Inputs, LeftOut, Note, Sink};
pub use results::Item;
use results::Results;
pub use threads::Stream;
pub use worker::Repairs;
use worker::{Work, Worker};

/// More threads than this would only wait for the budget of bytes in flight.
const MOST_JOBS: usize = 256;

/// Which games to read, and how.
///
/// A scan calls a *work* function on each selected game, on any of its threads. The work may append
/// bytes to the game's *output*, and returns a value. The caller then gets outputs, values, repairs
/// and errors as [`Item`]s on one thread, in input order, the same for any number of jobs.
///
/// The bytes in flight are capped, so a slow caller slows the scan down. Outputs count as they are,
/// and a value that needs dropping counts as the size of its game.
///
/// The [crate documentation](crate) has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scan {
    paths: Vec<PathBuf>,
    options: kifu::Options,
    selection: Selection,
    repairs: Repairs,
    jobs: usize,
    progress: Option<Arc<AtomicU64>>,
    left_out: LeftOut,
}

impl Scan {
    /// A scan of files, folders and archives, or of standard input for `-`.
    ///
    /// It takes every game, recovers damaged ones, and uses all cores.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<std::path::Path>>) -> Self {
        Self {
            paths: paths.into_iter().map(|path| path.as_ref().into()).collect(),
            options: kifu::Options::new().recover(true),
            selection: Selection::new(),
            repairs: Repairs::All,
            jobs: 0,
            progress: None,
            left_out: LeftOut::default(),
        }
    }

    /// Sets strictness, charset and size limit. `kifu::Options::new()` is strict.
    pub fn options(self, options: kifu::Options) -> Self {
        Self { options, ..self }
    }

    /// Takes only some games. The others cause no work, and their repairs are not reported.
    pub fn selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Sets which repairs of a selected game become items.
    pub fn repairs(self, repairs: Repairs) -> Self {
        Self { repairs, ..self }
    }

    /// Sets the number of threads that read and work. 0 means one for each core.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Adds to `counter` as stored bytes are read, up to the summed sizes of the
    /// [files](Self::files).
    pub fn progress(self, counter: Arc<AtomicU64>) -> Self {
        Self {
            progress: Some(counter),
            ..self
        }
    }

    /// Leaves out each file, named or found in a folder, for whose path `is_left_out` holds.
    ///
    /// A program that writes into one of the folders can so keep from reading its own output. The
    /// question is asked just before the file would be opened, on any thread.
    pub fn leave_out(
        mut self,
        is_left_out: impl Fn(&Path) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.left_out.push(is_left_out);
        self
    }

    /// The files that the scan would open, in its order, with folders expanded.
    ///
    /// Scanning their paths, together or in groups, gives the same games under the same sources.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::fs::write(folder.path().join("a.sgf"), "(;B[pd])")?;
    /// # std::fs::write(folder.path().join("notes.txt"), "")?;
    /// let files = kifu_db::Scan::new([&folder]).files().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(files.iter().map(|file| file.size()).collect::<Vec<_>>(), [Some(8)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn files(&self) -> impl Iterator<Item = Result<Entry, Error>> + Send + use<> {
        let left_out = self.left_out.clone();
        read::entries(&self.paths)
            .filter(move |entry| !entry.as_ref().is_ok_and(|entry| left_out.has(entry)))
            .map(|entry| entry.map_err(Error::from))
    }

    /// Does `work` on each game and shows `visit` the items, until the end or until `visit` fails.
    ///
    /// An error from `work` becomes that game's [`Item::Error`], and its output is dropped. With
    /// one job, everything runs on the calling thread and no game is copied.
    ///
    /// # Panics
    ///
    /// A panic in `work` stops the scan and resumes on the calling thread.
    pub fn run<T: Send + 'static, E>(
        self,
        work: impl Fn(&Record<'_>, &mut Vec<u8>) -> Result<T, kifu::Error> + Send + Sync + 'static,
        visit: impl FnMut(Item<'_, T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_with(|| (), move |(), record, output| work(record, output), visit)
    }

    /// As [`run`](Self::run), with a state that `init` makes once for each thread, such as an arena.
    pub fn run_with<S, T: Send + 'static, E>(
        self,
        init: impl Fn() -> S + Send + Sync + 'static,
        work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<T, kifu::Error>
        + Send
        + Sync
        + 'static,
        mut visit: impl FnMut(Item<'_, T>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.threads() > 1 {
            let mut stream = self.stream(init, work);
            while let Some(item) = stream.next_item() {
                visit(item)?;
            }
            return Ok(());
        }
        let mut state = init();
        let mut sink = Direct {
            worker: Worker::new(&self, |record: &Record<'_>, output: &mut Vec<u8>| {
                work(&mut state, record, output)
            }),
            results: Results::default(),
            games_left: self.selection.games_allowed(),
            visit,
            outcome: Ok(()),
        };
        if sink.games_left > 0 {
            let mut reader = InputReader::new(&self);
            let _ = Inputs::new(&self.paths).try_for_each(|input| reader.read(input, &mut sink));
        }
        sink.outcome
    }

    /// Starts the scan on threads of its own, for a caller who would rather pull the items.
    ///
    /// `init` and `work` are those of [`run_with`](Self::run_with). [`Stream`] has an example.
    pub fn stream<S, T: Send + 'static>(
        self,
        init: impl Fn() -> S + Send + Sync + 'static,
        work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<T, kifu::Error>
        + Send
        + Sync
        + 'static,
    ) -> Stream<T> {
        threads::start(self, init, work)
    }

    fn threads(&self) -> usize {
        let jobs = NonZero::new(self.jobs).or_else(|| std::thread::available_parallelism().ok());
        jobs.map_or(1, NonZero::get).min(MOST_JOBS)
    }
}

/// Takes each game from the reader straight through the worker to the visitor.
struct Direct<W, T, V, E> {
    worker: Worker<W>,
    results: Results<T>,
    games_left: u64,
    visit: V,
    outcome: Result<(), E>,
}

impl<W, T, V: FnMut(Item<'_, T>) -> Result<(), E>, E> Direct<W, T, V, E> {
    fn deliver(&mut self) -> Flow {
        while let Some(item) = self.results.next_item(&mut self.games_left) {
            if let Err(error) = (self.visit)(item) {
                self.outcome = Err(error);
                return ControlFlow::Break(());
            }
        }
        if self.games_left == 0 {
            return ControlFlow::Break(());
        }
        self.results.clear();
        ControlFlow::Continue(())
    }
}

impl<W: Work<T>, T, V: FnMut(Item<'_, T>) -> Result<(), E>, E> Sink for Direct<W, T, V, E> {
    fn game(&mut self, source: &str, game: &Game<'_>) -> Flow {
        self.worker.process(source, game, &mut self.results);
        self.deliver()
    }

    fn note(&mut self, source: &str, note: Note) -> Flow {
        self.results.push_note(source, note);
        self.deliver()
    }
}
