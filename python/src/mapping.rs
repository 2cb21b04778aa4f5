//! What makes both kinds of node a mapping from a property's name to its text.

use kifu::properties::{Arity, lookup};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

pub(crate) fn takes_list(name: &str) -> bool {
    lookup(name.as_bytes()).is_some_and(|known| known.arity() != Arity::One)
}

/// What `node[name]` gives for a property with these texts.
pub(crate) fn item<'py>(name: &str, texts: Bound<'py, PyList>) -> PyResult<Bound<'py, PyAny>> {
    match texts.len() {
        0 => Err(PyKeyError::new_err(name.to_owned())),
        1 if !takes_list(name) => texts.get_item(0),
        _ => Ok(texts.into_any()),
    }
}

/// Registers a class with one of `collections.abc`, and gives it those methods from there. A native
/// class cannot inherit them.
pub(crate) fn register(class: &Bound<'_, PyType>, base: &str, methods: &[&str]) -> PyResult<()> {
    let base = class.py().import("collections.abc")?.getattr(base)?;
    base.call_method1("register", (class,))?;
    (methods.iter()).try_for_each(|&name| class.setattr(name, base.getattr(name)?))
}
