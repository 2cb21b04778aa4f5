//! Diagnostics, as the classes of `kifu._faults`.

use kifu_go::{Diagnostic, Severity};
use kifu_output::printable;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

/// A place in a source.
#[derive(Clone, Copy, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Place {
    pub(crate) game: u64,
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Place {
    pub(crate) const START: Self = Self {
        game: 1,
        offset: 0,
        line: 1,
        column: 1,
    };
}

/// An argument that the crates refused, under the name that the caller gave it.
pub(crate) fn invalid(name: &str, cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

/// A diagnostic, and where it is from.
pub(crate) struct Fault<'a> {
    diagnostic: Diagnostic,
    source: Option<&'a str>,
    pub(crate) place: Option<Place>,
}

impl<'a> Fault<'a> {
    pub(crate) fn new(source: Option<&'a str>, diagnostic: impl Into<Diagnostic>) -> Self {
        let diagnostic: Diagnostic = diagnostic.into();
        // A record has only lines.
        let place = (diagnostic.game().zip(diagnostic.line())).map(|(game, line)| Place {
            game,
            offset: diagnostic.span().map_or(0, |span| span.start),
            line,
            column: diagnostic.column().unwrap_or(1),
        });
        Self {
            diagnostic,
            source,
            place,
        }
    }

    pub(crate) fn error(
        source: Option<&'a str>,
        code: &'static str,
        message: impl ToString,
    ) -> Self {
        Self::new(
            source,
            Diagnostic::new(Severity::Error, code, message.to_string()),
        )
    }

    pub(crate) fn at(self, place: Place) -> Self {
        let place = Some(place);
        Self { place, ..self }
    }

    /// Makes an instance of a class that takes these `fields`, and the usual ones, as keywords.
    fn make<'py>(&self, class: &str, fields: Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
        let py = fields.py();
        fields.set_item("code", self.diagnostic.code())?;
        fields.set_item("message", self.diagnostic.message())?;
        fields.set_item("source", self.source)?;
        if let Some(place) = self.place {
            fields.update(place.into_pyobject(py)?.as_mapping())?;
        }
        (py.import("kifu._faults")?.getattr(class)?).call((), Some(&fields))
    }

    pub(crate) fn into_repair(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        self.make("Repair", PyDict::new(py))
    }

    pub(crate) fn into_diagnostic(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let it = &self.diagnostic;
        let fields = [("severity", it.severity().to_string())].into_py_dict(py)?;
        fields.set_item("game", it.game())?;
        fields.set_item("move", it.move_number())?;
        fields.set_item("is_lossy", it.is_lossy())?;
        self.make("Diagnostic", fields)
    }

    pub(crate) fn into_error(self, py: Python<'_>, class: &str) -> PyErr {
        (self.make(class, PyDict::new(py))).map_or_else(|failure| failure, PyErr::from_value)
    }
}

/// The exception, not raised, for a game or a source that a scan could not read.
pub(crate) fn unreadable<'py>(
    py: Python<'py>,
    error: &kifu_db::Error,
) -> PyResult<Bound<'py, PyAny>> {
    let fault = Fault::new(Some(error.name()), error);
    let class = fault.place.map_or("SourceError", |_| "SgfError");
    fault.make(class, PyDict::new(py))
}

/// The exception for text from memory that cannot be read.
pub(crate) fn unparsed(py: Python<'_>, error: &kifu::Error) -> PyErr {
    Fault::new(None, error).into_error(py, "SgfError")
}

/// The exception for an edit that a document refused.
pub(crate) fn refused(py: Python<'_>, error: &kifu::EditError) -> PyErr {
    Fault::error(None, error.code(), error).into_error(py, "EditError")
}

/// The exception for a game that cannot be played out on a board.
pub(crate) fn unplayable(
    py: Python<'_>,
    source: Option<&str>,
    start: Place,
    error: &kifu_go::Error,
) -> PyErr {
    if error.kind() == kifu_go::ErrorKind::NoSuchMove {
        let source = source.map(|name| format!("{}: ", printable(name)));
        let source = source.unwrap_or_default();
        return PyIndexError::new_err(format!("{source}game {}: {error}", start.game));
    }
    let fault = Fault::error(source, error.code(), error);
    fault.at(start).into_error(py, "ReplayError")
}

/// The exception for a move that a board refused, or for a document that has no board.
pub(crate) fn refused_play(py: Python<'_>, error: &kifu_go::Error) -> PyErr {
    let class = match error.kind() {
        kifu_go::ErrorKind::Illegal => "IllegalMoveError",
        kifu_go::ErrorKind::Edit => "EditError",
        _ => "ReplayError",
    };
    Fault::error(None, error.code(), error).into_error(py, class)
}
