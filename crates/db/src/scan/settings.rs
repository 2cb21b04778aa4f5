//! What the caller asked of a scan.

use std::num::NonZero;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::{fmt, thread};

use kifu_input::Entry;

use super::filter::Filter;
use super::source::origin::Origin;
use crate::record::Repairs;
use crate::select::Selection;

/// More threads than this would only wait for room for their results.
const MOST_JOBS: usize = 256;

/// The fields that have no comment are described at the methods of [`Scan`](crate::Scan).
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) inputs: Vec<Entry>,
    /// An input that comes before those.
    pub(super) first: Option<Origin>,
    pub(super) lead_in: Vec<Origin>,
    pub(super) left_out: Vec<Arc<PathTest>>,
    pub(super) options: kifu::Options,
    pub(super) selection: Selection,
    pub(super) filter: Option<Arc<dyn Filter>>,
    pub(super) repairs: Repairs,
    pub(super) jobs: usize,
    pub(super) progress: Option<Arc<AtomicU64>>,
    pub(super) spills: bool,
    pub(super) gives_pieces: bool,
    /// The most bytes of games that pass between threads at once. Only tests change it.
    pub(super) largest_batch: usize,
}

impl Settings {
    pub(super) fn new(inputs: Vec<Entry>) -> Self {
        Self {
            inputs,
            first: None,
            lead_in: Vec::new(),
            left_out: Vec::new(),
            options: kifu::Options::new().recover(true),
            selection: Selection::new(),
            filter: None,
            repairs: Repairs::All,
            jobs: 0,
            progress: None,
            spills: false,
            gives_pieces: false,
            largest_batch: 512 << 10,
        }
    }

    pub(super) fn threads(&self) -> usize {
        if self.filter.as_ref().is_some_and(|it| it.needs_one_thread()) {
            return 1;
        }
        threads_for(self.jobs)
    }

    pub(super) fn leaves_out(&self, entry: &Entry) -> bool {
        let is_left_out = |path| self.left_out.iter().any(|test| test.0.0(path));
        entry.path().is_some_and(is_left_out)
    }
}

pub(super) struct PathTest(pub(super) AssertUnwindSafe<Box<Predicate>>);

type Predicate = dyn Fn(&Path) -> bool + Send + Sync;

impl fmt::Debug for PathTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PathTest")
    }
}

/// The number of threads for so many jobs, where 0 means one for each core.
pub(crate) fn threads_for(jobs: usize) -> usize {
    let jobs = NonZero::new(jobs).or_else(|| thread::available_parallelism().ok());
    jobs.map_or(1, NonZero::get).min(MOST_JOBS)
}
