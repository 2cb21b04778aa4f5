//! Reading many games on many threads, with the results in input order.
//!
//! ```text
//! source ──> read ──> work ──> item
//! ```
//!
//! With one job, `direct` runs these steps on the calling thread. With more, `parallel` puts
//! channels between them, and may `divide` a large file.

mod direct;
pub(crate) mod divide;
pub(crate) mod filter;
pub(crate) mod item;
pub(crate) mod parallel;
mod read;
pub(crate) mod settings;
pub(crate) mod source;
mod sync;
#[cfg(test)]
mod tests;
mod work;

use std::io::Read;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use kifu_input::{Entries, Entry};

use self::filter::Filter;
use self::item::{Given, Item};
use self::parallel::stream::Stream;
use self::read::identify::is_other_json;
use self::settings::{PathTest, Settings};
use self::source::origin::OneReading;
use self::source::parts;
use crate::error::{AnyError, Error};
use crate::record::{Record, Repairs};
use crate::select::Selection;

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
pub struct Scan(Settings);

impl Scan {
    /// A scan of files, folders and archives, or of standard input for `-`.
    ///
    /// It takes every game, recovers damaged ones, and uses all cores.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::from_entries(paths.into_iter().map(|path| Entry::file(path.as_ref())))
    }

    /// As [`new`](Self::new), for any mix of paths and [external files](Entry::external).
    pub fn from_entries(inputs: impl IntoIterator<Item = Entry>) -> Self {
        Self(Settings::new(inputs.into_iter().collect()))
    }

    /// A scan of whatever a file could hold, from a download or from memory, under the source `name`.
    ///
    /// Clones share the reader, so as with standard input, only the first to run gets its games.
    ///
    /// ```
    /// use kifu_db::{Item, Scan};
    ///
    /// let mut stream = Scan::from_reader("memory", &b"(;B[pd])"[..]).stream(|| (), |_, _, _| Ok(()));
    /// assert!(matches!(stream.next_item(), Some(Item::Game { source: "memory", .. })));
    /// ```
    pub fn from_reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        let reader = OneReading(Mutex::new(Some(reader)));
        Self::from_entries([Entry::external(name.into(), reader)])
    }

    /// Sets strictness, charset and size limit. `kifu::Options::new()` is strict.
    pub fn options(self, options: kifu::Options) -> Self {
        Self(Settings { options, ..self.0 })
    }

    /// Takes only some games. The others cause no work, and their repairs are not reported.
    pub fn selection(self, selection: Selection) -> Self {
        Self(Settings {
            selection,
            ..self.0
        })
    }

    pub(crate) fn selection_mut(&mut self) -> &mut Selection {
        &mut self.0.selection
    }

    /// An input that is not on disk counts as standard input.
    pub(crate) fn paths(&self) -> Vec<&Path> {
        let paths = self.0.inputs.iter().map(Entry::path);
        paths.map(|path| path.unwrap_or("-".as_ref())).collect()
    }

    /// Sets whether the sources' own bytes come too, to [`run_with_pieces`](Self::run_with_pieces).
    pub(crate) fn pieces(mut self, gives_pieces: bool) -> Self {
        self.0.gives_pieces = gives_pieces;
        self
    }

    /// Takes the pattern out of the selection, for a [`Search`](crate::Search) or
    /// [`Openings`](crate::Openings), which look for it in each game anyway.
    pub fn take_pattern(&mut self) -> Option<kifu_go::Pattern> {
        self.0.selection.take_pattern()
    }

    /// Sets which repairs of a selected game become items.
    pub fn repairs(self, repairs: Repairs) -> Self {
        Self(Settings { repairs, ..self.0 })
    }

    /// Sets the number of threads that work, and of inputs that are read at once. 0 means one for
    /// each core.
    pub fn jobs(self, jobs: usize) -> Self {
        Self(Settings { jobs, ..self.0 })
    }

    /// The number of jobs that it will use.
    pub(crate) fn threads(&self) -> usize {
        self.0.threads()
    }

    /// Adds to `counter` as stored bytes are read, up to the summed sizes of the
    /// [files](Self::files).
    pub fn progress(mut self, counter: Arc<AtomicU64>) -> Self {
        self.0.progress = Some(counter);
        self
    }

    /// Lets the outputs and repairs of later inputs wait in temporary files, so that several large
    /// archives are all read at once. Values wait in memory, so the work should return `()`.
    pub fn spill(self, spills: bool) -> Self {
        Self(Settings { spills, ..self.0 })
    }

    /// Leaves out each file, named or found in a folder, for whose path `is_left_out` holds.
    ///
    /// A program that writes into one of the folders can so keep from reading its own output. The
    /// question is asked just before the file would be opened, on any thread.
    pub fn leave_out(
        mut self,
        is_left_out: impl Fn(&Path) -> bool + Send + Sync + 'static,
    ) -> Self {
        let test = PathTest(AssertUnwindSafe(Box::new(is_left_out)));
        self.0.left_out.push(Arc::new(test));
        self
    }

    /// Takes only the selected games that pass. This replaces any earlier filter.
    pub(crate) fn filter(mut self, filter: Arc<dyn Filter>) -> Self {
        self.0.filter = Some(filter);
        self
    }

    /// A scan of all the games of the same inputs, with no repairs or progress, and the selection.
    pub(crate) fn without_selection(&self) -> (Self, Selection) {
        let every_game = Settings {
            selection: Selection::new(),
            filter: None,
            repairs: Repairs::None,
            progress: None,
            spills: false,
            ..self.0.clone()
        };
        (Self(every_game), self.0.selection.clone())
    }

    /// The name of an input that can be read only once, if there is any.
    pub(crate) fn pipe(&self) -> Option<&str> {
        self.0
            .inputs
            .iter()
            .find(|it| it.is_pipe())
            .map(Entry::name)
    }

    /// The files that the scan would read, in its order, with folders expanded. Only JSON in a
    /// folder is opened to tell.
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
        let settings = self.0.clone();
        let entries = Entries::of(settings.inputs.clone(), &parts::wanted());
        let mut streams = kifu_input::Reader::new(&parts::wanted());
        let mut is_left_out =
            move |entry: &Entry| settings.leaves_out(entry) || is_other_json(entry, &mut streams);
        entries
            .filter(move |entry| !entry.as_ref().is_ok_and(&mut is_left_out))
            .map(|entry| entry.map_err(Error::from))
    }

    /// Sets `total` to the summed sizes of the [files](Self::files), on another thread, since a million
    /// files take a while. It stays unset if a size is not known, or if no thread can be had.
    pub fn measure_files(&self, total: Arc<OnceLock<u64>>) {
        let files = self.files();
        let _ = thread::Builder::new().spawn(move || {
            let sum: Option<u64> = files.flatten().map(|file| file.size()).sum();
            sum.map(|sum| total.set(sum))
        });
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
        visit: impl FnMut(Item<'_, T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_run(
            init,
            move |state, record, output| Ok(work(state, record, output)?),
            visit,
        )
    }

    /// As [`run_with`](Self::run_with), for work that can fail with any error. [`Error::work`]
    /// gives that back.
    ///
    /// ```
    /// use kifu_db::{Item, Scan};
    ///
    /// let mut codes = Vec::new();
    /// Scan::from_reader("memory", &b"(;B[pd])(;GM[2])"[..]).try_run(
    ///     kifu_go::Replay::new,
    ///     |replay, record, _| Ok(replay.main_line(record.game())?.board().size()),
    ///     |item| {
    ///         if let Item::Error(error) = item {
    ///             codes.push(error.code());
    ///         }
    ///         Ok::<_, std::io::Error>(())
    ///     },
    /// )?;
    /// assert_eq!(codes, ["not-go"]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn try_run<S, T: Send + 'static, E>(
        self,
        init: impl Fn() -> S + Send + Sync + 'static,
        work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<T, AnyError> + Send + Sync + 'static,
        mut visit: impl FnMut(Item<'_, T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_with_pieces(init, work, |given| match given {
            Given::Item(item) => visit(item),
            Given::Piece(_) => Ok(()),
        })
    }

    /// As [`try_run`](Self::try_run), with any [pieces](Self::pieces) among the items.
    pub(crate) fn run_with_pieces<S, T: Send + 'static, E>(
        self,
        init: impl Fn() -> S + Send + Sync + 'static,
        work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<T, AnyError> + Send + Sync + 'static,
        mut visit: impl FnMut(Given<'_, T>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.0.threads() == 1 {
            let mut state = init();
            return direct::run(
                &self.0,
                &mut |record, output| work(&mut state, record, output),
                visit,
            );
        }
        let mut stream = self.try_stream(init, work);
        while let Some(given) = stream.next_given() {
            visit(given)?;
        }
        Ok(())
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
        self.try_stream(init, move |state, record, output| {
            Ok(work(state, record, output)?)
        })
    }

    /// As [`stream`](Self::stream), for the work of [`try_run`](Self::try_run).
    pub fn try_stream<S, T: Send + 'static>(
        self,
        init: impl Fn() -> S + Send + Sync + 'static,
        work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<T, AnyError> + Send + Sync + 'static,
    ) -> Stream<T> {
        parallel::start(self.0, move |run| {
            let mut state = None;
            run(&mut |record, output| {
                // This is inside the guard that hands a panic to the caller.
                work(state.get_or_insert_with(&init), record, output)
            });
        })
    }
}
