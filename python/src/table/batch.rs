//! Rows of packed cells, gathered into Arrow columns.

use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Float64Builder, Int64Builder, StringBuilder};
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{ArrowError, DataType, Schema, SchemaRef};
use kifu_db::{Cell, Field, FieldType};

/// The bytes of packed cells in a full batch: about 25,000 rows of the default fields.
const FULL: usize = 4 << 20;

/// The types are those of `kifu list --format parquet`.
pub(super) fn schema(fields: &[Field]) -> Schema {
    let column = |field: &Field| {
        let data_type = match field.field_type() {
            FieldType::Integer => DataType::Int64,
            FieldType::Real => DataType::Float64,
            FieldType::Boolean => DataType::Boolean,
            _ => DataType::Utf8,
        };
        arrow_schema::Field::new(field.name(), data_type, true)
    };
    Schema::new(fields.iter().map(column).collect::<Vec<_>>())
}

enum Column {
    Text(StringBuilder),
    Integer(Int64Builder),
    Real(Float64Builder),
    Boolean(BooleanBuilder),
}

impl Column {
    fn push(&mut self, cell: Cell<'_>) {
        match (self, cell) {
            (Self::Text(column), Cell::Text(text)) => column.append_value(text),
            (Self::Text(column), _) => column.append_null(),
            (Self::Integer(column), Cell::Integer(integer)) => column.append_value(integer),
            (Self::Integer(column), _) => column.append_null(),
            (Self::Real(column), Cell::Real(real)) => column.append_value(real),
            (Self::Real(column), _) => column.append_null(),
            (Self::Boolean(column), Cell::Boolean(boolean)) => column.append_value(boolean),
            (Self::Boolean(column), _) => column.append_null(),
        }
    }

    fn finish(&mut self) -> ArrayRef {
        match self {
            Self::Text(column) => Arc::new(column.finish()),
            Self::Integer(column) => Arc::new(column.finish()),
            Self::Real(column) => Arc::new(column.finish()),
            Self::Boolean(column) => Arc::new(column.finish()),
        }
    }
}

/// The rows that have not been handed over yet.
pub(super) struct Batch {
    pub(super) schema: SchemaRef,
    columns: Vec<Column>,
    size: usize,
}

impl Batch {
    pub(super) fn new(fields: &[Field]) -> Self {
        let column = |field: &Field| match field.field_type() {
            FieldType::Integer => Column::Integer(Int64Builder::new()),
            FieldType::Real => Column::Real(Float64Builder::new()),
            FieldType::Boolean => Column::Boolean(BooleanBuilder::new()),
            _ => Column::Text(StringBuilder::new()),
        };
        Self {
            schema: schema(fields).into(),
            columns: fields.iter().map(column).collect(),
            size: 0,
        }
    }

    /// Adds a row, unless its text is more than Arrow's 32-bit offsets can reach.
    #[must_use]
    pub(super) fn push(&mut self, row: &[u8]) -> bool {
        if i32::try_from(self.size + row.len()).is_err() {
            return false;
        }
        self.size += row.len();
        let cells = self.columns.iter_mut().zip(Cell::unpack(row));
        cells.for_each(|(column, cell)| column.push(cell));
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.size == 0
    }

    pub(super) fn is_full(&self) -> bool {
        self.size >= FULL
    }

    pub(super) fn take(&mut self) -> Result<RecordBatch, ArrowError> {
        self.size = 0;
        let columns = self.columns.iter_mut().map(Column::finish);
        RecordBatch::try_new(self.schema.clone(), columns.collect())
    }
}
