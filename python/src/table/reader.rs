//! The producer behind the Arrow C stream. It is called on any thread, with or without the GIL.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use kifu_db::{Item, Stream};
use kifu_output::printable;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use super::batch::Batch;
use super::interrupt::{self, Watch};
use crate::gate;
use crate::stream::{Note, Running, SIGNAL_INTERVAL};

/// How long rows wait for their batch to fill, when few games are selected.
const LATENCY: Duration = Duration::from_secs(1);
/// How many repairs and errors are gathered before Python is told of them.
const MOST_NOTES: usize = 1024;

/// Adds a game's output and value to a batch, and says whether they fitted.
type Push<T> = fn(&mut Batch, &[u8], T) -> bool;

pub(super) struct Reader<T> {
    /// The scan starts at the first read: DuckDB opens streams only to see their schema.
    unstarted: Option<Box<dyn FnOnce() -> Stream<T> + Send>>,
    running: Option<Running<T>>,
    push: Push<T>,
    batch: Batch,
    report: Py<PyAny>,
    /// Given again at each later read, so that a table that was cut short never looks whole.
    failure: Option<String>,
}

impl<T: Send> Reader<T> {
    pub(super) fn new(
        start: impl FnOnce() -> Stream<T> + Send + 'static,
        push: Push<T>,
        batch: Batch,
        report: Py<PyAny>,
    ) -> Self {
        Self {
            unstarted: Some(Box::new(start)),
            running: None,
            push,
            batch,
            report,
            failure: None,
        }
    }

    /// Reads until the batch is worth handing over, or the scan has ended.
    fn fill(&mut self) -> Result<(), String> {
        if let Some(start) = self.unstarted.take() {
            self.running = Some(Running::new(start()));
        }
        let (start, mut watch) = (Instant::now(), Watch::new());
        while self.running.is_some()
            && !self.batch.is_full()
            && (self.batch.is_empty() || start.elapsed() < LATENCY)
        {
            gate::attach(|py| {
                self.take_turn(py, &mut watch)
                    .map_err(|error| describe(py, error))
            })
            .ok_or("the interpreter is exiting")??;
        }
        Ok(())
    }

    /// Reads for a moment without the GIL, then tells Python of the faults that were met.
    fn take_turn(&mut self, py: Python<'_>, watch: &mut Watch) -> PyResult<()> {
        watch.check(py)?;
        for note in py.detach(|| self.gather())? {
            self.report.call1(py, (note.to_python(py)?,))?;
        }
        Ok(())
    }

    fn gather(&mut self) -> PyResult<Vec<Note>> {
        let (mut notes, deadline) = (Vec::new(), Instant::now() + SIGNAL_INTERVAL);
        let Some(running) = &mut self.running else {
            return Ok(notes);
        };
        running.check_process()?;
        while !self.batch.is_full()
            && notes.len() < MOST_NOTES
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && running.wait(left)
        {
            match running.next_item() {
                Some(Item::Game {
                    source,
                    number,
                    output,
                    value,
                    ..
                }) => {
                    if !(self.push)(&mut self.batch, output, value) {
                        let message = format!("{source}: game {number}: its row is over 2 GiB");
                        return Err(PyOverflowError::new_err(message));
                    }
                }
                Some(item) => Note::gather(item, &mut notes),
                None => {
                    self.running = None;
                    break;
                }
            }
        }
        Ok(notes)
    }
}

/// Only text can cross the C interface, and the consumer raises an exception of its own with it.
fn describe(py: Python<'_>, error: PyErr) -> String {
    // It must hold no NUL.
    let text = printable(error.to_string().trim_end_matches(": ")).into_owned();
    interrupt::raise_again(py, error);
    text
}

impl<T: Send> Iterator for Reader<T> {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failure.is_none() {
            // A panic that reached the C interface would abort the process.
            let filled = catch_unwind(AssertUnwindSafe(|| self.fill()));
            self.failure = filled.unwrap_or_else(|_| Err("kifu panicked".into())).err();
        }
        if let Some(failure) = &self.failure {
            self.running = None;
            return Some(Err(ArrowError::ExternalError(failure.as_str().into())));
        }
        (!self.batch.is_empty()).then(|| self.batch.take())
    }
}

impl<T: Send> RecordBatchReader for Reader<T> {
    fn schema(&self) -> SchemaRef {
        self.batch.schema.clone()
    }
}
