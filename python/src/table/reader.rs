//! The producer behind the Arrow C stream. It is called on any thread, with or without the GIL.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use arrow_array::{ArrayRef, RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, Schema, SchemaRef};
use kifu_db::{Item, Scan};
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

pub(super) struct Reader<B: Batch> {
    /// The scan starts at the first read: DuckDB opens streams only to see their schema.
    unstarted: Option<Scan>,
    running: Option<Running<B::Value>>,
    schema: SchemaRef,
    batch: B,
    report: Py<PyAny>,
    /// Given again at each later read, so that a table that was cut short never looks whole.
    failure: Option<String>,
}

impl<B: Batch> Reader<B> {
    pub(super) fn new(scan: Scan, schema: Schema, batch: B, report: Py<PyAny>) -> Self {
        Self {
            unstarted: Some(scan),
            running: None,
            schema: schema.into(),
            batch,
            report,
            failure: None,
        }
    }

    /// Reads until the batch is worth handing over, or the scan has ended, and gives its columns.
    fn read(&mut self) -> Result<Option<Vec<ArrayRef>>, String> {
        if let Some(scan) = self.unstarted.take() {
            self.running = Some(Running::new(self.batch.start(scan)));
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
        Ok((!self.batch.is_empty()).then(|| self.batch.take()))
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
                    if !self.batch.push(output, value) {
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

impl<B: Batch> Iterator for Reader<B> {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let columns = self.failure.take().map_or_else(
            || {
                // A panic that reached the C interface would abort the process.
                let read = catch_unwind(AssertUnwindSafe(|| self.read()));
                read.unwrap_or_else(|_| Err("kifu panicked".into()))
            },
            Err,
        );
        match columns {
            Ok(columns) => Some(RecordBatch::try_new(self.schema.clone(), columns?)),
            Err(failure) => {
                (self.running, self.failure) = (None, Some(failure.clone()));
                Some(Err(ArrowError::ExternalError(failure.into())))
            }
        }
    }
}

impl<B: Batch> RecordBatchReader for Reader<B> {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}
