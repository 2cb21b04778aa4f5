//! What the workers do. No task ever waits, so the readers that wait for them cannot deadlock.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use crossbeam_channel::Sender;

use super::batch::Batch;
use super::budget::Budget;
use super::guess::{Guess, guess};
use super::results::Results;
use super::spill::Spill;
use crate::scan::read::records::ConvertedReader;
use crate::scan::read::sgf::SgfReader;
use crate::scan::settings::Settings;
use crate::scan::source::evidence::Reviewer;
use crate::scan::source::parts::wanted;
use crate::scan::source::plain::PlainFile;
use crate::scan::sync::lock;
use crate::scan::work::{Work, Worker};

/// The bytes of a batch for each thread, together. More threads get smaller batches.
const ALL_BATCHES: usize = 4 << 20;
const SMALLEST_BATCH: usize = 8 << 10;

/// The results of a batch, or the panic that ended its work.
pub(super) type Outcome<T> = thread::Result<Box<Results<T>>>;
/// An outcome, with the number of its batch in its part.
pub(super) type Reply<T> = (u64, Outcome<T>);

pub(super) enum Task<T> {
    Work(Batch, u64, Arc<Destination<T>>),
    Guess(
        Arc<PlainFile>,
        Range<u64>,
        Arc<Reviewer>,
        Sender<Option<Guess>>,
    ),
}

/// Where the results of one part go. Dropping it tells the caller that the part has no more.
pub(super) struct Destination<T> {
    pub(super) part: usize,
    pub(super) replies: Sender<Reply<T>>,
    pub(super) spill: Arc<Spill>,
}

/// What the threads of a scan share.
pub(super) struct Shared {
    pub(super) settings: Settings,
    pub(super) threads: usize,
    /// The readers share the threads that this starts for bzip2, xz and zip.
    pub(super) unpacking: kifu_input::Options,
    pub(super) budget: Arc<Budget>,
    batch_size: AtomicUsize,
    /// Empty batches, whose memory is used again.
    spare: Mutex<Vec<Batch>>,
}

impl Shared {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            threads: settings.threads(),
            unpacking: wanted().threads(settings.threads()),
            budget: Arc::default(),
            batch_size: SMALLEST_BATCH.min(settings.largest_batch).into(),
            spare: Mutex::default(),
            settings,
        }
    }

    /// How many bytes of games the next batch should hold.
    pub(super) fn batch_size(&self) -> usize {
        self.batch_size.load(Ordering::Relaxed)
    }

    pub(super) fn largest_batch(&self) -> usize {
        (ALL_BATCHES / self.threads.min(64)).min(self.settings.largest_batch)
    }

    /// What a batch with a huge game weighs on the budget. The channel of tasks caps all others.
    pub(super) fn excess(&self, batch: &Batch) -> usize {
        batch.weight().saturating_sub(4 * self.largest_batch())
    }

    pub(super) fn empty_batch(&self) -> Batch {
        lock(&self.spare).pop().unwrap_or_default()
    }

    /// Results can be a hundred times the size of their games. Smaller batches then keep them to
    /// the weight that a batch should have.
    fn adapt(&self, size: usize, weight: usize) {
        let largest = self.largest_batch();
        let fitting = (size as u64 * largest as u64 / weight as u64) as usize;
        let size = fitting.max(SMALLEST_BATCH).min(2 * self.batch_size());
        self.batch_size.store(size.min(largest), Ordering::Relaxed);
    }
}

/// Does tasks on one thread.
pub(super) fn runner<T>(shared: &Shared, work: Work<'_, T>) -> impl FnMut(Task<T>) {
    let mut worker = Worker::new(&shared.settings, work);
    let mut sgf_reader = SgfReader::new(shared.settings.options);
    let mut converted = ConvertedReader::new(shared.settings.options);
    move |task| match task {
        Task::Work(batch, number, to) => {
            let process = || Box::new(process(shared, batch, &mut worker, &mut converted, &to));
            let outcome = catch_unwind(AssertUnwindSafe(process));
            // Sending fails only if nobody wants the results any more.
            let _ = to.replies.send((number, outcome));
        }
        Task::Guess(file, range, reviewer, reply) => {
            // After a panic here, the reader frames the range itself and meets the panic in order.
            let guess = || {
                guess(
                    &file,
                    range,
                    &reviewer,
                    &mut sgf_reader,
                    shared.empty_batch(),
                )
            };
            let _ = reply.send(catch_unwind(AssertUnwindSafe(guess)).unwrap_or(None));
        }
    }
}

fn process<T>(
    shared: &Shared,
    mut batch: Batch,
    worker: &mut Worker<'_, T>,
    converted: &mut ConvertedReader,
    to: &Destination<T>,
) -> Results<T> {
    let (budget, excess) = (&shared.budget, shared.excess(&batch));
    let (size, weight) = (batch.size(), batch.weight());
    let mut results = batch.process(worker, converted, || !budget.is_cancelled());
    if excess == 0 {
        lock(&shared.spare).push(batch);
    }
    results.seal();
    shared.adapt(size, weight.max(results.weight()));
    if shared.settings.spills && budget.should_spill(to.part) {
        results.spill(&to.spill);
    }
    budget.reweigh(to.part, excess, results.weight());
    results
}
