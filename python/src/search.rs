//! The work of `kifu.search`.

use kifu_db::{Repairs, Search};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::packed::{packed, unpacked};
use crate::scan::Scan;
use crate::stream::Running;

/// The result of a search as JSON, as text and as SVG.
pub(crate) type Found = (Vec<u8>, String, String);

pub(crate) fn found(search: &Search) -> Found {
    (search.to_json(), search.to_string(), search.to_svg())
}

pub(crate) fn no_pattern() -> PyErr {
    PyTypeError::new_err("search: give a pattern, moves_played such as 'Q16 D4', or follow")
}

/// Searches for the scan's pattern, and gives the counts for [`sum_hits`].
#[pyfunction]
pub(crate) fn count_hits(scan: &Scan, report: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let (mut search, scan) = new_search(scan)?;
    Running::new(search.stream(scan)).drain(report, |item| {
        search.add(&item);
        Ok(item)
    })?;
    Ok(packed(search.counts()))
}

/// The result of some searches for the scan's pattern. It reads no games.
#[pyfunction]
pub(crate) fn sum_hits(scan: &Scan, counts: &Bound<'_, PyAny>) -> PyResult<Found> {
    let (mut search, _) = new_search(scan)?;
    for each in counts.try_iter()? {
        search.add_counts(&unpacked(each?.extract()?)?);
    }
    Ok(found(&search))
}

fn new_search(scan: &Scan) -> PyResult<(Search, kifu_db::Scan)> {
    let mut scan = scan.reporting(Repairs::All);
    let pattern = scan.take_pattern().ok_or_else(no_pattern)?;
    Ok((Search::new(pattern), scan))
}
