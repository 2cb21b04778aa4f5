//! Arguments as Rust's types, with errors that name the argument and none of those types.

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::fault::invalid;

pub(crate) fn read<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    expected: &str,
    given: &Bound<'py, PyAny>,
) -> PyResult<T> {
    given.extract::<T>().map_err(|error| {
        let error: PyErr = error.into();
        if error.is_instance_of::<PyOverflowError>(given.py()) {
            invalid(name, "the number is too large")
        } else {
            wrong_type(name, expected, given)
        }
    })
}

pub(crate) fn integer(name: &str, given: &Bound<'_, PyAny>) -> PyResult<i64> {
    read(name, "an int", given)
}

/// For an argument that may be left out.
pub(crate) fn integer_or(
    name: &str,
    given: Option<&Bound<'_, PyAny>>,
    default: i64,
) -> PyResult<i64> {
    given.map_or(Ok(default), |given| integer(name, given))
}

/// For a flag that is off unless it is given.
pub(crate) fn flag(name: &str, given: Option<&Bound<'_, PyAny>>) -> PyResult<bool> {
    given.map_or(Ok(false), |given| read(name, "True or False", given))
}

pub(crate) fn text<'a>(
    name: &str,
    expected: &str,
    given: &'a Bound<'_, PyAny>,
) -> PyResult<&'a str> {
    let text = given.cast::<PyString>();
    text.map_err(|_| wrong_type(name, expected, given))?
        .to_str()
}

pub(crate) fn property<'a>(given: &'a Bound<'_, PyAny>) -> PyResult<&'a str> {
    text("name", "a property's name, such as 'PB'", given)
}

/// For an argument that may be left out, and for which `None` has another meaning.
pub(crate) fn present<'py>(given: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    Ok(Some(given.clone()))
}

pub(crate) fn wrong_type(name: &str, expected: &str, given: &Bound<'_, PyAny>) -> PyErr {
    given.get_type().name().map_or_else(
        |failure| failure,
        |found| PyTypeError::new_err(format!("{name}: expected {expected}, not {found}")),
    )
}

/// As [`wrong_type`], for a game in the wrong form. It says what takes that form.
pub(crate) fn wrong_form(name: &str, expected: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let arguments = given.py().import("kifu._arguments");
    let error = arguments.and_then(|it| it.call_method1("wrong_form", (name, expected, given)));
    error.map_or_else(|failure| failure, PyErr::from_value)
}
