//! Fields of games as an Arrow C stream.

mod batch;
mod interrupt;
mod reader;

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::ffi::FFI_ArrowSchema;
use kifu_db::{Field, Repairs};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::fault::invalid;
use crate::scan::Scan;
use reader::Reader;

/// A scan and the fields to take from each game.
#[pyclass(frozen, module = "kifu._kifu")]
pub(crate) struct Table {
    scan: kifu_db::Scan,
    fields: Arc<[Field]>,
}

#[pymethods]
impl Table {
    #[new]
    fn new(scan: &Scan, names: Option<Vec<String>>) -> PyResult<Self> {
        let fields = match names {
            Some(names) => parse_fields(&names)?,
            None => Field::defaults(),
        };
        Ok(Self {
            scan: scan.reporting(Repairs::Met),
            fields: fields.into(),
        })
    }

    /// The names of the columns.
    #[getter]
    fn fields(&self) -> Vec<&str> {
        self.fields.iter().map(Field::name).collect()
    }

    /// An `ArrowSchema`.
    fn schema<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(batch::schema(&self.fields));
        let schema = schema.map_err(|error| invalid("fields", error))?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    /// An `ArrowArrayStream`, which calls `report` with each repair and error.
    fn stream<'py>(&self, py: Python<'py>, report: Py<PyAny>) -> PyResult<Bound<'py, PyCapsule>> {
        let reader = Reader::new(self.scan.clone(), self.fields.clone(), report);
        let stream = FFI_ArrowArrayStream::new(Box::new(reader));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }
}

pub(crate) fn parse_fields(names: &[String]) -> PyResult<Vec<Field>> {
    if names.is_empty() {
        return Err(invalid("fields", "name at least one"));
    }
    let mut fields = Vec::new();
    for name in names {
        let field = name.parse().map_err(|error| invalid("fields", error))?;
        if fields.contains(&field) {
            return Err(invalid("fields", format_args!("{name} is named twice")));
        }
        fields.push(field);
    }
    Ok(fields)
}
