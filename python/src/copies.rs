//! Finding the copies of games, in one scan or among Dask's partitions.

use std::io;

use kifu_db::dedupe::{Dedupe, Likeness};
use kifu_db::internal::{self, unpack};
use pyo3::prelude::*;

use crate::fault::invalid;
use crate::packed::packed;
use crate::stream::check_signals_at_intervals;

/// Does `work` without the GIL, with a `Dedupe` that Ctrl-C interrupts.
pub(crate) fn with_dedupe<T: Send>(
    py: Python<'_>,
    is_near: bool,
    work: impl FnOnce(Dedupe) -> io::Result<T> + Send,
) -> PyResult<T> {
    let likeness = if is_near {
        Likeness::Near
    } else {
        Likeness::Exact
    };
    let mut check_signals = check_signals_at_intervals();
    let dedupe = Dedupe::new(likeness).interrupt(move || Ok(check_signals()?));
    py.detach(|| work(dedupe))
        .map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => invalid("dedupe", error),
            _ => error.into(),
        })
}

/// Takes what `Scan.candidates` gives for each partition, in order.
#[pyclass(module = "kifu._kifu")]
#[derive(Default)]
pub(crate) struct CopyFinder(internal::CopyFinder);

#[pymethods]
impl CopyFinder {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn add(&mut self, py: Python<'_>, candidates: &[u8]) -> io::Result<()> {
        py.detach(|| unpack(candidates).try_for_each(|game| self.0.add(&game)))?;
        self.0.end_partition();
        Ok(())
    }

    /// What `Scan.leave_out` takes, for each partition.
    fn finish(&mut self, py: Python<'_>) -> io::Result<Vec<Vec<u8>>> {
        let (finder, mut check_signals) =
            (std::mem::take(&mut self.0), check_signals_at_intervals());
        let partitions = py.detach(|| finder.finish(&mut || Ok(check_signals()?)))?;
        Ok(partitions.iter().map(packed).collect())
    }
}
