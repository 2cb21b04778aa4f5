//! The work of `kifu.search`.

use std::time::Instant;

use kifu_db::{Repairs, Search};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::scan::Scan;
use crate::stream::{Note, Running, SIGNAL_INTERVAL};

/// Searches for the scan's pattern, and gives the result as JSON, as text and as SVG.
#[pyfunction]
pub(crate) fn search(
    scan: &Scan,
    report: &Bound<'_, PyAny>,
) -> PyResult<(Vec<u8>, String, String)> {
    let (py, mut scan) = (report.py(), scan.reporting(Repairs::All));
    let mut search = Search::new(scan.take_pattern().ok_or_else(|| {
        PyTypeError::new_err("search: give a pattern, or moves_played such as 'Q16 D4'")
    })?);
    let (mut running, mut notes) = (Running::new(search.stream(scan)), Vec::new());
    loop {
        let is_over = py.detach(|| advance(&mut running, &mut search, &mut notes));
        for note in notes.drain(..) {
            report.call1((note.to_python(py)?,))?;
        }
        if is_over {
            return Ok((search.to_json(), search.to_string(), search.to_svg()));
        }
        running.check_process()?;
        py.check_signals()?;
    }
}

/// Takes items until Python's signal handlers should have their turn. Tells whether the scan ended.
fn advance(running: &mut Running<()>, search: &mut Search, notes: &mut Vec<Note>) -> bool {
    let start = Instant::now();
    while start.elapsed() < SIGNAL_INTERVAL && running.wait(SIGNAL_INTERVAL) {
        let Some(item) = running.next_item() else {
            return true;
        };
        search.add(&item);
        Note::gather(item, notes);
    }
    false
}
