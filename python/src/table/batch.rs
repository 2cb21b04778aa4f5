//! Rows, gathered into Arrow columns.

use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Float64Builder, Int64Builder, StringBuilder};
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{ArrowError, DataType, Schema, SchemaRef};
use kifu_db::{Cell, FieldType, MoveRows};

use super::fields::Fields;

/// The bytes of cells in a full batch: about 25,000 rows of the default fields.
const FULL: usize = 4 << 20;

/// The types are those of `kifu list --format parquet`.
pub(super) fn schema(fields: &Fields) -> Schema {
    let column = |(name, field_type)| {
        let data_type = match field_type {
            FieldType::Integer => DataType::Int64,
            FieldType::Real => DataType::Float64,
            FieldType::Boolean => DataType::Boolean,
            _ => DataType::Utf8,
        };
        arrow_schema::Field::new(name, data_type, true)
    };
    Schema::new(
        fields
            .headings()
            .into_iter()
            .map(column)
            .collect::<Vec<_>>(),
    )
}

enum Column {
    Text(StringBuilder),
    Integer(Int64Builder),
    Real(Float64Builder),
    Boolean(BooleanBuilder),
}

impl Column {
    #[inline(always)]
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

    fn repeat(&mut self, cell: &Cell<'_>, count: usize) {
        match (self, cell) {
            (Self::Text(column), Cell::Text(text)) => column.append_value_n(text, count),
            (Self::Text(column), _) => column.append_nulls(count),
            (Self::Integer(column), &Cell::Integer(integer)) => {
                column.append_value_n(integer, count)
            }
            (Self::Integer(column), _) => column.append_nulls(count),
            (Self::Real(column), &Cell::Real(real)) => column.append_value_n(real, count),
            (Self::Real(column), _) => column.append_nulls(count),
            (Self::Boolean(column), &Cell::Boolean(boolean)) => column.append_n(count, boolean),
            (Self::Boolean(column), _) => column.append_nulls(count),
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
    pub(super) fn new(fields: &Fields) -> Self {
        let column = |(_, field_type)| match field_type {
            FieldType::Integer => Column::Integer(Int64Builder::new()),
            FieldType::Real => Column::Real(Float64Builder::new()),
            FieldType::Boolean => Column::Boolean(BooleanBuilder::new()),
            _ => Column::Text(StringBuilder::new()),
        };
        Self {
            schema: schema(fields).into(),
            columns: fields.headings().into_iter().map(column).collect(),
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

    /// Adds rows that have passed [`kifu_db::check_rows`], whose text those offsets always reach.
    pub(super) fn push_moves(&mut self, rows: &MoveRows) {
        self.size += rows.weight();
        for (field, column) in self.columns.iter_mut().enumerate() {
            rows.visit_column(
                field,
                #[inline(always)]
                |cell, count| match count {
                    1 => column.push(cell),
                    _ => column.repeat(&cell, count),
                },
            );
        }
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
