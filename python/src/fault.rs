//! Errors and repairs, as the classes of `kifu._faults`.

use kifu_go::records::Warning;
use kifu_output::printable;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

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
    fn of_line(game: u64, line: u64) -> Self {
        Self {
            game,
            offset: 0,
            line,
            column: 1,
        }
    }
}

/// Messages that send the reader to Rust's counterpart of `kifu.games`.
const RUST_NAMES: [(kifu::ErrorKind, &str); 2] = [
    (kifu::ErrorKind::ExtraGame, "kifu::games"),
    (kifu::ErrorKind::UnsupportedCharset, "GameReader"),
];

fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("kifu._faults")?.getattr(name)
}

/// An argument that the crates refused, under the name that the caller gave it.
pub(crate) fn invalid(name: &str, cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

/// Everything that Python is told of an error or a repair.
pub(crate) struct Fault<'a> {
    code: &'static str,
    message: String,
    source: Option<&'a str>,
    pub(crate) place: Option<Place>,
}

impl<'a> Fault<'a> {
    pub(crate) fn of_repair(source: Option<&'a str>, repair: &kifu::Repair) -> Self {
        Self {
            code: repair.code(),
            message: repair.message(),
            source,
            place: Some(Place {
                game: repair.game(),
                offset: repair.span().start,
                line: repair.line(),
                column: repair.column(),
            }),
        }
    }

    /// A record's lines are known, and not its columns or offsets.
    pub(crate) fn of_warning(source: &'a str, game: u64, warning: &Warning) -> Self {
        Self {
            code: warning.code(),
            message: warning.to_string(),
            source: Some(source),
            place: Some(Place::of_line(game, warning.line())),
        }
    }

    pub(crate) fn of_sgf(source: Option<&'a str>, error: &kifu::Error) -> Self {
        let (mut message, kind) = (error.message(), error.kind());
        if let Some((_, name)) = RUST_NAMES.iter().find(|(named_in, _)| *named_in == kind) {
            message = message.replace(name, "kifu.games");
        }
        Self {
            code: error.code(),
            message,
            source,
            place: Some(Place {
                game: error.game(),
                offset: error.offset(),
                line: error.line(),
                column: error.column(),
            }),
        }
    }

    /// Makes an instance of a class that takes these fields as keywords.
    fn make<'py>(self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let fields = [("code", self.code), ("message", &self.message)].into_py_dict(py)?;
        fields.set_item("source", self.source)?;
        if let Some(place) = self.place {
            fields.set_item("game", place.game)?;
            fields.set_item("offset", place.offset)?;
            fields.set_item("line", place.line)?;
            fields.set_item("column", place.column)?;
        }
        class(py, name)?.call((), Some(&fields))
    }

    pub(crate) fn into_repair(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        self.make(py, "Repair")
    }

    pub(crate) fn into_sgf_error(self, py: Python<'_>) -> PyErr {
        raised(self.make(py, "SgfError"))
    }
}

fn raised(exception: PyResult<Bound<'_, PyAny>>) -> PyErr {
    exception.map_or_else(|failure| failure, PyErr::from_value)
}

/// The exception, not raised, for a game or a source that a scan could not read.
pub(crate) fn unreadable<'py>(
    py: Python<'py>,
    error: &kifu_db::Error,
) -> PyResult<Bound<'py, PyAny>> {
    let source = Some(error.name());
    if let Some(error) = error.sgf() {
        return Fault::of_sgf(source, error).make(py, "SgfError");
    }
    let place = (error.game().zip(error.line())).map(|(game, line)| Place::of_line(game, line));
    let fault = Fault {
        code: error.code(),
        message: error.message(),
        source,
        place,
    };
    fault.make(py, place.map_or("SourceError", |_| "SgfError"))
}

/// The exception for an edit that a document refused.
pub(crate) fn refused(py: Python<'_>, error: &kifu::EditError) -> PyErr {
    let fault = Fault {
        code: error.code(),
        message: error.to_string(),
        source: None,
        place: None,
    };
    raised(fault.make(py, "EditError"))
}

/// The exception for a game that cannot be played out on a board.
pub(crate) fn unplayable(
    py: Python<'_>,
    source: &str,
    start: Place,
    error: &kifu_go::Error,
) -> PyErr {
    if error.kind() == kifu_go::ErrorKind::NoSuchMove {
        let source = printable(source);
        return PyIndexError::new_err(format!("{source}: game {}: {error}", start.game));
    }
    let fault = Fault {
        code: error.code(),
        message: error.to_string(),
        source: Some(source),
        place: Some(start),
    };
    raised(fault.make(py, "ReplayError"))
}

/// The exception for a move that a board refused, or for a document that has no board.
pub(crate) fn refused_play(py: Python<'_>, error: &kifu_go::Error) -> PyErr {
    let fault = Fault {
        code: error.code(),
        message: error.to_string(),
        source: None,
        place: None,
    };
    let class = match error.kind() {
        kifu_go::ErrorKind::Illegal => "IllegalMoveError",
        kifu_go::ErrorKind::Edit => "EditError",
        _ => "ReplayError",
    };
    raised(fault.make(py, class))
}
