//! A few pieces of work at once, on the thread that takes a scan's results and on some more.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::scan::Scan;

/// A number of threads, the caller's included.
#[derive(Clone, Copy, Debug)]
pub struct Threads(usize);

impl Threads {
    /// Only the caller's.
    pub const ONE: Self = Self(1);

    /// As many as a scan has.
    pub fn of(scan: &Scan) -> Self {
        Self(scan.threads())
    }

    /// Gives the work's result for each index below `count`, in that order.
    pub fn map<T: Send>(self, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        let run = || Vec::from_iter(std::iter::from_fn(take).map(|index| (index, work(index))));
        let mut results = thread::scope(|scope| {
            // The work of a thread that cannot start is taken by the others.
            let start = |_| thread::Builder::new().spawn_scoped(scope, run);
            let others: Vec<_> = (1..self.0.min(count)).flat_map(start).collect();
            let mut results = run();
            for other in others {
                results.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            results
        });
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
