//! The work of `kifu.search`.

use kifu_db::{Repairs, Search};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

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

/// Searches for the scan's pattern.
#[pyfunction]
pub(crate) fn search(scan: &Scan, report: &Bound<'_, PyAny>) -> PyResult<Found> {
    let mut scan = scan.reporting(Repairs::All);
    let mut search = Search::new(scan.take_pattern().ok_or_else(no_pattern)?);
    Running::new(search.stream(scan)).drain(report, |item| {
        search.add(&item);
        Ok(item)
    })?;
    Ok(found(&search))
}
