//! Fields of games or of moves as an Arrow C stream.

mod batch;
mod column;
mod fields;
mod interrupt;
mod reader;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::ffi::FFI_ArrowSchema;
use kifu_db::Repairs;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::fault::invalid;
use crate::scan::Scan;
use fields::Fields;
pub(crate) use fields::parse_fields;

/// A scan and the fields to take from each game.
#[pyclass(frozen, module = "kifu._kifu")]
pub(crate) struct Table {
    scan: kifu_db::Scan,
    fields: Fields,
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (scan, names, per_move = false))]
    fn new(scan: &Scan, names: Option<Vec<String>>, per_move: bool) -> PyResult<Self> {
        Ok(Self {
            scan: scan.reporting(Repairs::Met),
            fields: Fields::new(names.as_deref(), per_move)?,
        })
    }

    /// The names of the columns.
    #[getter]
    fn fields(&self) -> Vec<&str> {
        self.fields
            .headings()
            .into_iter()
            .map(|(name, _)| name)
            .collect()
    }

    /// An `ArrowSchema`.
    fn schema<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(self.fields.schema());
        let schema = schema.map_err(|error| invalid("fields", error))?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    /// An `ArrowArrayStream`, which calls `report` with each repair and error.
    fn stream<'py>(&self, py: Python<'py>, report: Py<PyAny>) -> PyResult<Bound<'py, PyCapsule>> {
        let stream = FFI_ArrowArrayStream::new(self.fields.reader(self.scan.clone(), report));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }
}
