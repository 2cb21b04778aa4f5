//! The work of `kifu.check` and `kifu.fix`.

use kifu_go::{Diagnostic, Validator};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::fault::{Fault, invalid};
use crate::memory::{AS_TEXT, detach_if_large, make_sure_of, to_bytes};
use crate::origin::charset;

/// An input, and the keywords that say how to judge it.
#[derive(FromPyObject)]
pub(crate) struct Input<'py> {
    sgf: Bound<'py, PyBytes>,
    source: Option<String>,
    strict: bool,
    charset: Option<String>,
    rules: Option<String>,
    max_bytes: u64,
    max_games: u64,
    max_diagnostics: usize,
}

impl<'py> Input<'py> {
    fn run<T: Send>(&self, work: impl Send + FnOnce(Validator, &[u8]) -> T) -> PyResult<T> {
        let mut validator = Validator::new()
            .strict(self.strict)
            .max_bytes(self.max_bytes)
            .max_games(self.max_games)
            .max_diagnostics(self.max_diagnostics);
        if let Some(name) = &self.charset {
            validator = validator.charset(charset(name)?);
        }
        if let Some(rules) = &self.rules {
            validator = validator.rules(rules.parse().map_err(|error| invalid("rules", error))?);
        }
        let (py, sgf) = (self.sgf.py(), self.sgf.as_bytes());
        make_sure_of(
            sgf.len().min(self.max_bytes as usize),
            AS_TEXT,
            "bytes of SGF",
        )?;
        Ok(detach_if_large(py, sgf.len(), || work(validator, sgf)))
    }

    fn one(&self, diagnostic: Diagnostic) -> PyResult<Bound<'py, PyAny>> {
        Fault::new(self.source.as_deref(), diagnostic).into_diagnostic(self.sgf.py())
    }

    fn list(&self, diagnostics: &[Diagnostic]) -> PyResult<Bound<'py, PyList>> {
        let each = diagnostics.iter().map(|it| self.one(it.clone()));
        PyList::new(self.sgf.py(), each.collect::<PyResult<Vec<_>>>()?)
    }
}

/// A list of the input's faults.
#[pyfunction]
pub(crate) fn check<'py>(input: Input<'py>) -> PyResult<Bound<'py, PyList>> {
    input.list(&input.run(|validator, sgf| validator.check(sgf))?)
}

#[derive(IntoPyObject)]
pub(crate) struct Mended<'py>(
    /// The mended bytes, or the `Diagnostic` that says why there are none.
    Bound<'py, PyAny>,
    /// The first loss, if those bytes lack anything.
    Option<Bound<'py, PyAny>>,
    /// The faults.
    Bound<'py, PyList>,
    /// The changes.
    Bound<'py, PyList>,
);

/// Checks the input, and mends it.
#[pyfunction]
pub(crate) fn fix<'py>(input: Input<'py>) -> PyResult<Mended<'py>> {
    let validation = input.run(|validator, sgf| validator.validate(sgf))?;
    let mended = match validation.fixed_lossy() {
        Ok(sgf) => to_bytes(input.sgf.py(), sgf)?.into_any(),
        Err(refusal) => input.one(refusal)?,
    };
    let loss = validation.fixed().err().map(|loss| input.one(loss));
    let (faults, changes) = (validation.diagnostics(), validation.changes());
    Ok(Mended(
        mended,
        loss.transpose()?,
        input.list(faults)?,
        input.list(changes)?,
    ))
}
