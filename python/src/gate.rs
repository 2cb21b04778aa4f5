//! Keeps a scan's threads, and other libraries', out of an interpreter that is exiting.
//!
//! Arrow reads ahead on threads of its own, and joins them when the process ends. A thread that
//! asks for the GIL during finalization never returns, so the process would never end.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static INSIDE: AtomicUsize = AtomicUsize::new(0);

struct Pass;

impl Drop for Pass {
    fn drop(&mut self) {
        INSIDE.fetch_sub(1, SeqCst);
    }
}

/// Does `work` with the GIL, on any thread, unless the interpreter is exiting.
pub(crate) fn attach<T>(work: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    INSIDE.fetch_add(1, SeqCst);
    let _pass = Pass;
    match EXITING_THREAD.get() {
        Some(&exiting) if exiting != thread::current().id() => None,
        _ => Python::try_attach(work),
    }
}

/// For `atexit`: ends the reading that other threads do in Python, and lets those threads leave.
#[pyfunction]
pub(crate) fn stop_threads(py: Python<'_>) {
    EXITING_THREAD.get_or_init(|| thread::current().id());
    // Bounded, since a forked child counts threads that it does not have. Long, since a
    // thread that is still inside afterwards keeps the process from ending.
    let deadline = Instant::now() + Duration::from_secs(10);
    py.detach(|| {
        while INSIDE.load(SeqCst) > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    });
}
