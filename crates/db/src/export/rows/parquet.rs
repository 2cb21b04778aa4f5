//! Rows as Parquet, in row groups of bounded size.

use std::io::{self, Write};
use std::iter::repeat_n;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::column::writer::{
    ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer,
};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::Type;

use super::format::Heading;
use super::run::Run;
use crate::field::cell::{Cell, FieldType};
use crate::packed::{pack, unpack};
use crate::threads::Threads;

/// The bytes of packed cells in a row group: about 100,000 rows of the default fields.
const ROW_GROUP_SIZE: usize = 16 << 20;
/// How many cells are handed to the encoder at once.
const STRIDE: usize = 1024;

/// One column of a row group, as it stands in the file.
type Chunk = (Bytes, ColumnCloseResult);

#[derive(Debug)]
pub(super) struct Parquet {
    /// Writes to a buffer that is drained after each row group. So the real output need not be
    /// `Send`, and its errors, a closed pipe above all, reach the caller as they are.
    file: SerializedFileWriter<Vec<u8>>,
    types: Vec<FieldType>,
    /// The packed runs of each column of the open row group.
    columns: Vec<Vec<u8>>,
    size: usize,
    /// They encode the columns of a row group.
    pub(super) threads: Threads,
}

impl Parquet {
    pub(super) fn new(headings: &[Heading<'_>]) -> io::Result<Self> {
        let columns = headings.iter().map(column_type).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("games")
            .with_fields(columns)
            .build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .build();
        Ok(Self {
            file: SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?,
            types: headings.iter().map(|&(_, field_type)| field_type).collect(),
            columns: vec![Vec::new(); headings.len()],
            size: 0,
            threads: Threads::ONE,
        })
    }

    pub(super) fn write_row(&mut self, runs: &[u8], output: &mut dyn Write) -> io::Result<()> {
        for (run, column) in unpack::<Run<'_>>(runs).zip(&mut self.columns) {
            self.size += run.repeats * run.cells.len();
            pack(&run, column);
        }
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
        let columns: Vec<_> =
            (self.columns.iter_mut().map(std::mem::take).map(Bytes::from)).collect();
        let chunks = (self.threads).map(columns.len(), |index| self.encode(index, &columns[index]));
        let mut group = self.file.next_row_group()?;
        for chunk in chunks {
            let (bytes, closed) = chunk?;
            group.append_column(&bytes, closed)?;
        }
        self.size = 0;
        group.close().map(drop)
    }

    fn encode(&self, index: usize, runs: &Bytes) -> Result<Chunk> {
        let mut bytes = TrackedWrite::new(Vec::new());
        let column = get_column_writer(
            self.file.schema_descr().column(index),
            self.file.properties().clone(),
            Box::new(SerializedPageWriter::new(&mut bytes)),
        );
        let closed = match self.types[index] {
            FieldType::Text => write_column::<ByteArrayType>(column, runs, |cell| match cell {
                // An unpacked cell borrows its text.
                Cell::Text(text) => Some(runs.slice_ref(text.as_bytes()).into()),
                _ => None,
            }),
            FieldType::Integer => write_column::<Int64Type>(column, runs, |cell| match cell {
                Cell::Integer(integer) => Some(integer),
                _ => None,
            }),
            FieldType::Real => write_column::<DoubleType>(column, runs, |cell| match cell {
                Cell::Real(real) => Some(real),
                _ => None,
            }),
            FieldType::Boolean => write_column::<BoolType>(column, runs, |cell| match cell {
                Cell::Boolean(boolean) => Some(boolean),
                _ => None,
            }),
        }?;
        Ok((bytes.into_inner()?.into(), closed))
    }
}

fn column_type(&(name, field_type): &Heading<'_>) -> Result<Arc<Type>> {
    let (physical, logical) = match field_type {
        FieldType::Text => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        FieldType::Integer => (PhysicalType::INT64, None),
        FieldType::Real => (PhysicalType::DOUBLE, None),
        FieldType::Boolean => (PhysicalType::BOOLEAN, None),
    };
    Type::primitive_type_builder(name, physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL)
        .build()
        .map(Arc::new)
}

fn write_column<T: DataType>(
    column: ColumnWriter<'_>,
    runs: &[u8],
    value_of: impl Fn(Cell<'_>) -> Option<T::T>,
) -> Result<ColumnCloseResult> {
    let mut column = get_typed_column_writer::<T>(column);
    let (mut values, mut levels) = (Vec::new(), Vec::new());
    for run in unpack::<Run<'_>>(runs) {
        let cells = Cell::unpack(run.cells).map(&value_of);
        for value in cells.flat_map(|value| repeat_n(value, run.repeats)) {
            levels.push(i16::from(value.is_some()));
            values.extend(value);
            if levels.len() == STRIDE {
                column.write_batch(&values, Some(&levels), None)?;
                values.clear();
                levels.clear();
            }
        }
    }
    column.write_batch(&values, Some(&levels), None)?;
    column.close()
}
