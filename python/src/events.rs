//! The iterator that `Game.events` gives.

use std::sync::Arc;

use kifu::{Event, Reader};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::memory::{AS_TEXT, make_sure_of};
use crate::origin::Stored;

self_cell::self_cell! {
    struct OwningReader {
        owner: Arc<Stored>,
        #[covariant]
        dependent: Reader,
    }
}

/// The events of one game.
#[pyclass(module = "kifu._kifu")]
pub(crate) struct Events(OwningReader);

impl Events {
    pub(crate) fn new(stored: Arc<Stored>) -> Self {
        Self(OwningReader::new(stored, |stored| stored.game().events()))
    }
}

type Pair<'py> = (Bound<'py, PyString>, Bound<'py, PyString>);

#[pymethods]
impl Events {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Pair<'py>>> {
        self.0.with_dependent_mut(|stored, reader| {
            let Some(event) = reader.next() else {
                return Ok(None);
            };
            let (kind, text) = match event.map_err(|error| stored.error(py, &error))? {
                Event::StartVariation => (intern!(py, "start_variation"), "".into()),
                Event::Node => (intern!(py, "node"), "".into()),
                Event::Property(ident) => (intern!(py, "property"), ident.name()),
                Event::Value(value) => {
                    make_sure_of(value.raw().len(), AS_TEXT, "bytes of text")?;
                    (intern!(py, "value"), value.text())
                }
                Event::EndVariation => (intern!(py, "end_variation"), "".into()),
            };
            Ok(Some((kind.clone(), PyString::new(py, &text))))
        })
    }
}
