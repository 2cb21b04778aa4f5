//! The work of `kifu.names`.

use kifu_db::dedupe::{Dedupe, Likeness};
use kifu_db::{Names, Repairs};
use pyo3::prelude::*;

use crate::scan::Scan;
use crate::stream::{Note, check_signals_at_intervals};

/// Each name with its person, its number of games and its note.
#[pyfunction]
pub(crate) fn names(
    scan: &Scan,
    near: bool,
    report: &Bound<'_, PyAny>,
) -> PyResult<Vec<(String, String, u64, String)>> {
    let (py, scan, mut notes) = (report.py(), scan.reporting(Repairs::All), Vec::new());
    let mut check_signals = check_signals_at_intervals();
    let likeness = if near {
        Likeness::Near
    } else {
        Likeness::Exact
    };
    let copies = Dedupe::new(likeness).interrupt(move || Ok(check_signals()?));
    let names =
        py.detach(|| Names::find(scan, copies, |item| Note::gather_copies(item, &mut notes)))?;
    for note in notes {
        report.call1((note.to_python(py)?,))?;
    }
    let spellings = names.spellings().iter().cloned();
    Ok((spellings.map(|it| (it.name, it.person, it.games, it.note))).collect())
}
