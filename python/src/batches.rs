//! One pass of `kifu.batches`.

use std::num::NonZero;
use std::time::Duration;

use kifu_db::batches::{Batch, Batching, Output};
use kifu_db::{Cell, FieldType, MoveField, Repairs};
use numpy::ndarray::IntoDimension;
use numpy::{IntoPyArray, PyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::Array;
use crate::column::NO_INTEGER;
use crate::fault::invalid;
use crate::planes;
use crate::scan::Scan;
use crate::stream::{Note, SIGNAL_INTERVAL, Started};
use crate::table::parse_fields;

/// Gives batches, repairs and errors, and last a sentence if games were left out.
#[pyclass(module = "kifu._kifu")]
pub(crate) struct Epoch {
    /// The threads start at the first read.
    unstarted: Option<(Batching, kifu_db::Scan)>,
    running: Option<Started<kifu_db::batches::Batches<Note>>>,
    fields: Vec<MoveField>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings<'py> {
    features: Bound<'py, PyAny>,
    fields: Vec<String>,
    batch_size: NonZero<usize>,
    shuffle: usize,
    augment: bool,
    seed: u64,
}

#[pymethods]
impl Epoch {
    #[new]
    fn new(
        scan: &Scan,
        settings: Settings<'_>,
        epoch: u64,
        part: u64,
        parts: NonZero<u64>,
    ) -> PyResult<Self> {
        let fields: Vec<MoveField> = match &settings.fields[..] {
            [] => Vec::new(),
            names => parse_fields(names)?,
        };
        if fields.iter().any(|field| field.name() == "move") {
            let clash = "every batch has the move that was played as 'move'";
            return Err(invalid(
                "fields",
                format_args!("{clash}; its number is 'move_number'"),
            ));
        }
        let batching = Batching {
            features: planes::features(&settings.features)?,
            fields: fields.clone(),
            batch_size: settings.batch_size,
            shuffle: settings.shuffle,
            augment: settings.augment,
            seed: settings.seed,
            epoch,
            part,
            parts,
        };
        Ok(Self {
            unstarted: Some((batching, scan.reporting(Repairs::All))),
            running: None,
            fields,
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        if let Some((batching, scan)) = self.unstarted.take() {
            self.running = Some(Started::new(batching.start(scan, Note::gather)));
        }
        let Some(running) = &mut self.running else {
            return Ok(None);
        };
        running.check_process()?;
        let batches = running.get_mut();
        // The GIL is kept while batches are ready: a busy thread would not give it back for 5 ms.
        let mut output = batches.next_within(Duration::ZERO);
        loop {
            return match output {
                Some(Output::Batch(batch)) => {
                    Ok(Some(to_dict(py, batch, &self.fields)?.into_any()))
                }
                Some(Output::Note(note)) => note.to_python(py).map(Some),
                Some(Output::NoMemory) => Err(PyMemoryError::new_err(
                    "the planes of a batch do not fit in memory; give a smaller batch_size",
                )),
                Some(Output::End(left_out)) => {
                    self.close();
                    let sentence = (left_out.count() > 0).then(|| left_out.to_string());
                    sentence.map(|text| text.into_bound_py_any(py)).transpose()
                }
                None => {
                    py.check_signals()?;
                    output = py.detach(|| batches.next_within(SIGNAL_INTERVAL));
                    continue;
                }
            };
        }
    }

    /// Stops the threads.
    fn close(&mut self) {
        (self.unstarted, self.running) = (None, None);
    }
}

fn to_dict<'py>(
    py: Python<'py>,
    batch: Batch,
    fields: &[MoveField],
) -> PyResult<Bound<'py, PyDict>> {
    let (dict, shape, elements) = (PyDict::new(py), batch.shape.into_dimension(), batch.planes);
    dict.set_item("planes", Array { shape, elements }.into_numpy(py)?)?;
    dict.set_item("move", batch.moves.into_pyarray(py))?;
    dict.set_item("outcome", batch.outcomes.into_pyarray(py))?;
    for (field, cells) in fields.iter().zip(&batch.fields) {
        dict.set_item(field.name(), to_array(py, field.field_type(), cells.iter()))?;
    }
    Ok(dict)
}

fn to_array<'a, 'py>(
    py: Python<'py>,
    field_type: FieldType,
    cells: impl Iterator<Item = &'a Cell<'static>>,
) -> Bound<'py, PyAny> {
    let integer = |cell: &Cell<'_>| match *cell {
        Cell::Integer(integer) => integer,
        Cell::Boolean(boolean) => boolean.into(),
        _ => NO_INTEGER,
    };
    let real = |cell: &Cell<'_>| match *cell {
        Cell::Real(real) => real,
        _ => f64::NAN,
    };
    let text = |cell: &Cell<'_>| match cell {
        Cell::Text(text) => PyString::new(py, text).into_any().unbind(),
        _ => py.None(),
    };
    match field_type {
        FieldType::Integer | FieldType::Boolean => {
            PyArray1::from_iter(py, cells.map(integer)).into_any()
        }
        FieldType::Real => PyArray1::from_iter(py, cells.map(real)).into_any(),
        _ => PyArray1::from_iter(py, cells.map(text)).into_any(),
    }
}
