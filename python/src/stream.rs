//! A running scan, in a process that may fork and that must stay responsive.

use std::time::{Duration, Instant};

use kifu_db::{Item, Stream};
use kifu_go::Diagnostic;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::fault::{Fault, unreadable};

/// How long a scan is waited for before Python's signal handlers get their turn.
pub(crate) const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

const RANKED_IN_DAN: &str = "left out games with amateur ranks such as 9d; if these are \
    professionals, as in many collections, ask for d in place of p, as in rank='1d..'";

/// For work that runs without the GIL, and may call this as often as it likes.
pub(crate) fn check_signals_at_intervals() -> impl FnMut() -> PyResult<()> {
    let mut checked = Instant::now();
    move || {
        if checked.elapsed() >= SIGNAL_INTERVAL {
            Python::attach(|py| py.check_signals())?;
            checked = Instant::now();
        }
        Ok(())
    }
}

/// The caller's end of some threads. Dropping it stops them.
pub(crate) struct Started<S> {
    /// `None` only while it is being dropped.
    stream: Option<S>,
    process: u32,
}

pub(crate) type Running<T> = Started<Stream<T>>;

impl<T> Running<T> {
    /// Whether [`next_item`](Self::next_item) would return at once, after waiting at most `timeout`.
    pub(crate) fn wait(&mut self, timeout: Duration) -> bool {
        self.get_mut().wait(timeout)
    }

    pub(crate) fn next_item(&mut self) -> Option<Item<'_, T>> {
        self.get_mut().next_item()
    }

    /// Passes every item through `take`, without the GIL, and then its notes to `report`.
    pub(crate) fn drain(
        &mut self,
        report: &Bound<'_, PyAny>,
        mut take: impl FnMut(Item<'_, T>) -> PyResult<Item<'_, ()>> + Send,
    ) -> PyResult<()>
    where
        T: Send,
    {
        let (py, mut notes) = (report.py(), Vec::new());
        loop {
            let is_over = py.detach(|| {
                let start = Instant::now();
                while start.elapsed() < SIGNAL_INTERVAL && self.wait(SIGNAL_INTERVAL) {
                    match self.next_item() {
                        Some(item) => Note::gather(take(item)?, &mut notes),
                        None => return Ok(true),
                    }
                }
                PyResult::Ok(false)
            });
            for note in notes.drain(..) {
                report.call1((note.to_python(py)?,))?;
            }
            if is_over? {
                return Ok(());
            }
            self.check_process()?;
            py.check_signals()?;
        }
    }
}

impl<S> Started<S> {
    pub(crate) fn new(stream: S) -> Self {
        Self {
            stream: Some(stream),
            process: std::process::id(),
        }
    }

    pub(crate) fn get_mut(&mut self) -> &mut S {
        self.stream.as_mut().expect("it is not being dropped")
    }

    /// Threads do not survive a fork, so the child would wait for ever.
    pub(crate) fn check_process(&self) -> PyResult<()> {
        if self.process == std::process::id() {
            return Ok(());
        }
        Err(PyRuntimeError::new_err(
            "this scan was started before the process forked; start one in each process",
        ))
    }
}

impl<S> Drop for Started<S> {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            // Its lock may be held by a thread that this process does not have.
            std::mem::forget(self.stream.take());
        }
    }
}

/// An item that Python is told of, and that is not a game.
pub(crate) enum Note {
    Repair(Box<str>, Diagnostic),
    Error(kifu_db::Error),
    RankedInDan,
}

impl Note {
    /// Adds the notes that an item has to `notes`.
    pub(crate) fn gather<T>(item: Item<'_, T>, notes: &mut impl Extend<Self>) {
        Self::gather_copies(&item, notes);
    }

    /// As [`gather`](Self::gather), for an item that is only lent.
    pub(crate) fn gather_copies<T>(item: &Item<'_, T>, notes: &mut impl Extend<Self>) {
        match item {
            Item::Repair { source, repair, .. } => {
                notes.extend([Self::Repair((*source).into(), repair.into())])
            }
            Item::Converted {
                source,
                number,
                warnings,
                ..
            } => {
                let note = |it| Self::Repair((*source).into(), Diagnostic::of_record(*number, it));
                notes.extend(warnings.iter().map(note));
            }
            Item::Error(error) => notes.extend([Self::Error(error.clone())]),
            Item::RankedInDan => notes.extend([Self::RankedInDan]),
            _ => {}
        }
    }

    /// A `kifu.Repair`, a `kifu.Error` or a `kifu.LeftOutWarning`.
    pub(crate) fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Repair(source, it) => Fault::new(Some(source), it.clone()).into_repair(py),
            Self::Error(error) => unreadable(py, error),
            Self::RankedInDan => py
                .import("kifu._report")?
                .call_method1("LeftOutWarning", (RANKED_IN_DAN,)),
        }
    }
}
