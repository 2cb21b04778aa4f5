//! One property along a game's main line, as an array.

use std::borrow::Cow;

use numpy::{Element, PyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use crate::argument::read;
use crate::fault::invalid;
use crate::memory::{detach_if_large, make_sure_of};
use crate::origin::Stored;

/// What an array of integers has where there is no value.
pub(crate) const NO_INTEGER: i64 = -1;

/// A move takes four bytes of SGF or more, and may become a `str` with its place in two lists.
const PER_BYTE: usize = 32;

pub(crate) fn column<'py>(
    stored: &Stored,
    name: &str,
    kind: &Bound<'py, PyAny>,
    missing: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, name) = (kind.py(), name.trim());
    // Programs make up names such as `MY_W`.
    let is_in_name = |byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-');
    if name.is_empty() || !name.bytes().all(is_in_name) {
        let expected = "expected a property in upper case, such as BL";
        return Err(invalid("name", format_args!("{expected}, not {name:?}")));
    }
    make_sure_of(stored.size(), PER_BYTE, "bytes of moves")?;
    let texts: Vec<_> = detach_if_large(py, stored.size(), || {
        kifu_go::column(&stored.game(), name).map(Iterator::collect)
    })
    .map_err(|error| stored.error(py, &error))?;

    if kind.is(py.get_type::<PyString>()) {
        let missing = missing.map_or(py.None(), Bound::unbind);
        let object = |text: &Option<Cow<'_, str>>| match text {
            Some(text) => PyString::new(py, text).into_any().unbind(),
            None => missing.clone_ref(py),
        };
        Ok(PyArray1::from_iter(py, texts.iter().map(object)).into_any())
    } else if kind.is(py.get_type::<PyFloat>()) {
        let missing = missing.map_or(Ok(f64::NAN), |it| read("missing", "a float", &it))?;
        Ok(numbers(py, &texts, real, missing))
    } else if kind.is(py.get_type::<PyInt>()) {
        let missing = missing.map_or(Ok(NO_INTEGER), |it| read("missing", "an int", &it))?;
        Ok(numbers(py, &texts, integer, missing))
    } else {
        let found = kind
            .getattr("__name__")
            .or_else(|_| kind.repr().map(Bound::into_any))?;
        let message = format!("type: expected str, float or int, not {found}");
        Err(PyTypeError::new_err(message))
    }
}

fn numbers<'py, T: Element + Copy>(
    py: Python<'py>,
    texts: &[Option<Cow<'_, str>>],
    parse: fn(&str) -> Option<T>,
    missing: T,
) -> Bound<'py, PyAny> {
    let number = |text: &Option<Cow<'_, str>>| parse(text.as_ref()?.trim());
    let numbers = texts.iter().map(|text| number(text).unwrap_or(missing));
    PyArray1::from_iter(py, numbers).into_any()
}

fn real(text: &str) -> Option<f64> {
    text.parse().ok().filter(|real: &f64| real.is_finite())
}

/// Servers write a whole number of seconds as `600.000` too.
fn integer(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    (whole.parse().ok()).filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
