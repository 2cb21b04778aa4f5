//! The progress bar, and how other text gets past it.

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use kifu_db::Scan;

use kifu_db::internal::count;

const TICK: Duration = Duration::from_millis(100);
/// The bar stays away for this long after other text, so that it does not flicker in a stream of it.
const PAUSE: Duration = Duration::from_millis(300);

const WITH_TOTAL: &str = "{wide_bar} {percent:>3}%  {msg}  {decimal_bytes_per_sec}  {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {decimal_bytes}  {msg}  {decimal_bytes_per_sec}  {elapsed}";

/// A handle to the bar on standard error.
#[derive(Clone, Debug)]
pub(crate) struct Progress(Option<Arc<Shared>>);

#[derive(Debug, Default)]
struct Shared {
    bytes: Arc<AtomicU64>,
    total: Arc<OnceLock<u64>>,
    games: AtomicU64,
    screen: Mutex<Screen>,
}

#[derive(Debug, Default)]
struct Screen {
    /// It holds one bar. Unlike the bar itself, it can be cleared without being drawn again.
    area: MultiProgress,
    is_drawn: bool,
    is_over: bool,
    last_text: Option<Instant>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self(Some(Arc::default()))
    }

    /// A handle that shows no bar.
    pub(crate) fn hidden() -> Self {
        Self(None)
    }

    /// Starts to draw the progress of a scan.
    pub(crate) fn follow(&self, scan: Scan) -> Scan {
        let Some(shared) = &self.0 else { return scan };
        scan.measure_files(shared.total.clone());
        let drawn = shared.clone();
        // If a thread cannot be had, the command is as good without the bar.
        let _ = thread::Builder::new().spawn(move || drawn.keep_drawing());
        scan.progress(shared.bytes.clone())
    }

    #[inline]
    pub(crate) fn set_games(&self, games: u64) {
        if let Some(shared) = &self.0 {
            shared.games.store(games, Ordering::Relaxed);
        }
    }

    /// Takes the bar off the terminal while `write` puts whole lines there.
    pub(crate) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        let _screen = self.0.as_deref().map(Shared::clear);
        write()
    }

    /// Prints one line on standard error.
    pub(crate) fn say(&self, line: impl Display) {
        self.aside(|| kifu_output::say(line));
    }

    pub(crate) fn finish(&self) {
        if let Some(shared) = &self.0 {
            shared.clear().is_over = true;
        }
    }
}

impl Shared {
    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn clear(&self) -> MutexGuard<'_, Screen> {
        let mut screen = self.screen();
        if std::mem::take(&mut screen.is_drawn) {
            let _ = screen.area.clear();
        }
        screen.last_text = Some(Instant::now());
        screen
    }

    fn keep_drawing(&self) {
        let style =
            |template| ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style(WITHOUT_TOTAL));
        let bar = self.screen().area.add(bar);
        loop {
            let mut screen = self.screen();
            if screen.is_over {
                return bar.finish_and_clear();
            }
            if screen.last_text.is_none_or(|time| time.elapsed() >= PAUSE) {
                if let (Some(&total), None) = (self.total.get(), bar.length()) {
                    bar.set_length(total);
                    bar.set_style(style(WITH_TOTAL));
                }
                bar.set_position(self.bytes.load(Ordering::Relaxed));
                bar.set_message(count(self.games.load(Ordering::Relaxed), "game"));
                screen.is_drawn = true;
            }
            drop(screen);
            thread::sleep(TICK);
        }
    }
}
