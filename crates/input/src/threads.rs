//! The threads that unpack ahead of the readers, and the queue that keeps their results in order.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, mpsc};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Fewer stored bytes than this are unpacked sooner than they are handed to another thread.
pub(crate) const WORTH_THREADS: usize = 32 * 1024;

/// Clones share one pool, so that many readers together start no more threads than one.
#[derive(Clone, Debug)]
pub(crate) struct Threads(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    count: usize,
    /// `None` if the system refuses more threads. The readers then do the work themselves.
    pool: OnceLock<Option<AssertUnwindSafe<ThreadPool>>>,
    /// The jobs of all readers that are waiting or running.
    unfinished: Arc<AtomicUsize>,
    library: Mutex<()>,
}

/// The right to let a library start `count` threads of its own. One stream has it at a time.
pub(crate) struct Permit<'a> {
    pub(crate) count: usize,
    _guard: MutexGuard<'a, ()>,
}

impl Threads {
    pub(crate) fn new(count: usize) -> Self {
        Self(Arc::new(Shared {
            count,
            pool: OnceLock::new(),
            unfinished: Arc::default(),
            library: Mutex::default(),
        }))
    }

    pub(crate) fn are_several(&self) -> bool {
        self.0.count > 1
    }

    pub(crate) fn permit(&self) -> Option<Permit<'_>> {
        let guard = self.0.library.try_lock().ok()?;
        Some(Permit {
            count: self.0.count,
            _guard: guard,
        })
    }

    /// The pool, if it can take another job from a reader that has `queued` results to collect.
    ///
    /// Two jobs for each thread keep it busy. Finished jobs count only against their own reader, so
    /// one that has stalled does not hold up the others.
    fn with_room(&self, queued: usize) -> Option<&ThreadPool> {
        let Shared {
            count,
            pool,
            unfinished,
            ..
        } = &*self.0;
        if queued.max(unfinished.load(Ordering::Relaxed)) / 2 >= *count {
            return None;
        }
        let start = || {
            let builder = ThreadPoolBuilder::new().num_threads(*count);
            // A job that panics sends no result, and then its reader panics.
            builder
                .panic_handler(drop)
                .build()
                .ok()
                .map(AssertUnwindSafe)
        };
        pool.get_or_init(start).as_deref()
    }
}

/// The results of one reader's jobs, in the order in which they were planned.
pub(crate) struct Queue<'a, T> {
    threads: Option<&'a Threads>,
    results: VecDeque<mpsc::Receiver<T>>,
}

impl<'a, T: Send + 'static> Queue<'a, T> {
    pub(crate) fn new(threads: Option<&'a Threads>) -> Self {
        Self {
            threads,
            results: VecDeque::new(),
        }
    }

    /// Starts as many jobs from `plan` as there is room for, and gives the oldest result. With no
    /// threads, or none to spare, it runs one job itself.
    pub(crate) fn next<J>(&mut self, mut plan: impl FnMut() -> Option<J>) -> Option<T>
    where
        J: FnOnce() -> T + Send + 'static,
    {
        while let Some(threads) = self.threads
            && let Some(pool) = threads.with_room(self.results.len())
            && let Some(job) = plan()
        {
            let (sender, receiver) = mpsc::sync_channel(1);
            let unfinished = Arc::clone(&threads.0.unfinished);
            unfinished.fetch_add(1, Ordering::Relaxed);
            pool.spawn(move || {
                let result = job();
                unfinished.fetch_sub(1, Ordering::Relaxed);
                // The reader may have stopped early.
                let _ = sender.send(result);
            });
            self.results.push_back(receiver);
        }
        match self.results.pop_front() {
            Some(result) => Some(result.recv().expect("a thread that was unpacking panicked")),
            None => plan().map(|job| job()),
        }
    }
}
