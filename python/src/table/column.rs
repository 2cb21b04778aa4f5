//! Cells, gathered into an Arrow column.

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::builder::{BooleanBuilder, Float64Builder, Int64Builder, StringBuilder};
use arrow_schema::DataType;
use kifu_db::{Cell, CellVisitor, FieldType};

/// The types are those of `kifu list --format parquet`.
pub(super) fn data_type(field_type: FieldType) -> DataType {
    match field_type {
        FieldType::Integer => DataType::Int64,
        FieldType::Real => DataType::Float64,
        FieldType::Boolean => DataType::Boolean,
        _ => DataType::Utf8,
    }
}

pub(super) enum Column {
    Text(StringBuilder),
    Integer(Int64Builder),
    Real(Float64Builder),
    Boolean(BooleanBuilder),
}

impl Column {
    /// It has room for so many rows, and grows.
    pub(super) fn new(field_type: FieldType, rows: usize) -> Self {
        match field_type {
            FieldType::Integer => Self::Integer(Int64Builder::with_capacity(rows)),
            FieldType::Real => Self::Real(Float64Builder::with_capacity(rows)),
            FieldType::Boolean => Self::Boolean(BooleanBuilder::with_capacity(rows)),
            _ => Self::Text(StringBuilder::with_capacity(rows, rows)),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, cell: &Cell<'_>) {
        match self {
            Self::Text(column) => column.append_option(text(cell)),
            Self::Integer(column) => column.append_option(integer(cell)),
            Self::Real(column) => column.append_option(real(cell)),
            Self::Boolean(column) => column.append_option(boolean(cell)),
        }
    }

    /// Leaves it empty.
    pub(super) fn finish(&mut self) -> ArrayRef {
        match self {
            Self::Text(column) => Arc::new(column.finish()),
            Self::Integer(column) => Arc::new(column.finish()),
            Self::Real(column) => Arc::new(column.finish()),
            Self::Boolean(column) => Arc::new(column.finish()),
        }
    }
}

impl CellVisitor for Column {
    fn same(&mut self, cell: &Cell<'_>, count: usize) {
        match (self, cell) {
            (Self::Text(column), Cell::Text(text)) => column.append_value_n(text, count),
            (Self::Text(column), _) => column.append_nulls(count),
            (Self::Integer(column), &Cell::Integer(value)) => column.append_value_n(value, count),
            (Self::Integer(column), _) => column.append_nulls(count),
            (Self::Real(column), &Cell::Real(value)) => column.append_value_n(value, count),
            (Self::Real(column), _) => column.append_nulls(count),
            (Self::Boolean(column), &Cell::Boolean(value)) => column.append_n(count, value),
            (Self::Boolean(column), _) => column.append_nulls(count),
        }
    }

    fn each<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>> + Clone) {
        match self {
            // Most integers can never be null. The compiler sees that, and takes several at a time.
            Self::Integer(column) if cells.clone().all(|cell| integer(&cell).is_some()) => {
                let values = cells.map(|cell| integer(&cell).unwrap_or_default());
                column.append_slice(&Vec::from_iter(values));
            }
            Self::Text(column) => cells.for_each(|cell| column.append_option(text(&cell))),
            _ => cells.for_each(|cell| self.push(&cell)),
        }
    }
}

#[inline(always)]
fn text<'a>(cell: &'a Cell<'_>) -> Option<&'a str> {
    let Cell::Text(text) = cell else { return None };
    Some(text)
}

#[inline(always)]
fn integer(cell: &Cell<'_>) -> Option<i64> {
    let Cell::Integer(integer) = *cell else {
        return None;
    };
    Some(integer)
}

#[inline(always)]
fn real(cell: &Cell<'_>) -> Option<f64> {
    let Cell::Real(real) = *cell else { return None };
    Some(real)
}

#[inline(always)]
fn boolean(cell: &Cell<'_>) -> Option<bool> {
    let Cell::Boolean(boolean) = *cell else {
        return None;
    };
    Some(boolean)
}
