//! Rows as Parquet, in row groups of bounded size.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use crate::field::cell::Cell;
use crate::field::{Field, FieldType};

/// The bytes of packed cells in a row group: about 100,000 rows of the default fields.
const ROW_GROUP_SIZE: usize = 16 << 20;
/// How many cells are handed to the encoder at once.
const STRIDE: usize = 1024;

#[derive(Debug)]
pub(super) struct Parquet {
    /// Writes to a buffer that is drained after each row group. So the real output need not be
    /// `Send`, and its errors, a closed pipe above all, reach the caller as they are.
    file: SerializedFileWriter<Vec<u8>>,
    /// The packed cells of each column of the open row group.
    columns: Vec<(FieldType, Vec<u8>)>,
    size: usize,
}

impl Parquet {
    pub(super) fn new(fields: &[Field]) -> io::Result<Self> {
        let columns = fields.iter().map(column_type).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("games")
            .with_fields(columns)
            .build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .build();
        Ok(Self {
            file: SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?,
            columns: fields
                .iter()
                .map(|field| (field.field_type(), Vec::new()))
                .collect(),
            size: 0,
        })
    }

    pub(super) fn write_row(&mut self, row: &[u8], output: &mut dyn Write) -> io::Result<()> {
        for (cell, (_, column)) in Cell::unpack(row).zip(&mut self.columns) {
            cell.pack(column);
        }
        self.size += row.len();
        if self.size >= ROW_GROUP_SIZE {
            self.write_row_group()?;
            self.file.flush()?;
            output.write_all(&std::mem::take(self.file.inner_mut()))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, output: &mut dyn Write) -> io::Result<()> {
        if self.size > 0 {
            self.write_row_group()?;
        }
        output.write_all(&self.file.into_inner()?)
    }

    fn write_row_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (field_type, packed) in &mut self.columns {
            let Some(mut column) = group.next_column()? else {
                break;
            };
            match field_type {
                FieldType::Text => write_column::<ByteArrayType>(&mut column, packed, |cell| {
                    let Cell::Text(text) = cell else { return None };
                    Some(text.as_bytes().into())
                }),
                FieldType::Integer => write_column::<Int64Type>(&mut column, packed, |cell| {
                    let Cell::Integer(integer) = cell else {
                        return None;
                    };
                    Some(integer)
                }),
                FieldType::Real => write_column::<DoubleType>(&mut column, packed, |cell| {
                    let Cell::Real(real) = cell else { return None };
                    Some(real)
                }),
                FieldType::Boolean => write_column::<BoolType>(&mut column, packed, |cell| {
                    (cell != Cell::Null).then_some(cell == Cell::Boolean(true))
                }),
            }?;
            column.close()?;
            packed.clear();
        }
        self.size = 0;
        group.close().map(drop)
    }
}

fn column_type(field: &Field) -> Result<Arc<Type>> {
    let (physical, logical) = match field.field_type() {
        FieldType::Text => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        FieldType::Integer => (PhysicalType::INT64, None),
        FieldType::Real => (PhysicalType::DOUBLE, None),
        FieldType::Boolean => (PhysicalType::BOOLEAN, None),
    };
    Type::primitive_type_builder(field.name(), physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL)
        .build()
        .map(Arc::new)
}

fn write_column<T: DataType>(
    column: &mut SerializedColumnWriter<'_>,
    packed: &[u8],
    value_of: impl Fn(Cell<'_>) -> Option<T::T>,
) -> Result<()> {
    let mut cells = Cell::unpack(packed).map(value_of).peekable();
    let (mut values, mut levels) = (Vec::new(), Vec::new());
    while cells.peek().is_some() {
        values.clear();
        levels.clear();
        for value in cells.by_ref().take(STRIDE) {
            levels.push(i16::from(value.is_some()));
            values.extend(value);
        }
        column
            .typed::<T>()
            .write_batch(&values, Some(&levels), None)?;
    }
    Ok(())
}
