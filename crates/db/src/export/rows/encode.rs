//! The half of writing rows that runs on the threads of a scan.

use std::io::Write;

use kifu_output::write_json;

use super::csv;
use super::format::{Format, Heading};
use super::run::Packer;
use crate::error::AnyError;
use crate::field::Field;
use crate::field::cell::Cell;
use crate::field::moves::MoveField;
use crate::field::moves::rows::CellVisitor;
use crate::limit::check_rows;
use crate::object::Object;
use crate::record::Record;

/// Makes one row of each game, on the threads of a scan. See [`RowWriter`](crate::RowWriter).
#[derive(Clone, Debug)]
pub struct RowEncoder {
    pub(super) format: Format,
    fields: Vec<Field>,
}

impl RowEncoder {
    /// An encoder of rows that have these fields. A field that is named twice counts once.
    pub fn new(format: Format, fields: impl IntoIterator<Item = Field>) -> Self {
        let fields = distinct(fields);
        Self { format, fields }
    }

    /// Appends the game's row to `output`, in the form that
    /// [`RowWriter::write_row`](crate::RowWriter::write_row) takes.
    pub fn encode(&self, record: &Record<'_>, output: &mut Vec<u8>) {
        let cells = self.fields.iter().map(|field| record.field(field));
        encode_row(
            self.format,
            self.fields.iter().map(Field::name),
            cells,
            output,
        );
    }

    pub(super) fn headings(&self) -> Vec<Heading<'_>> {
        Vec::from_iter(
            self.fields
                .iter()
                .map(|field| (field.name(), field.field_type())),
        )
    }
}

/// Makes one row of each move of a game's main line, on the threads of a scan. See
/// [`RowWriter::per_move`](crate::RowWriter::per_move).
#[derive(Clone, Debug)]
pub struct MoveEncoder {
    pub(super) format: Format,
    fields: Vec<MoveField>,
}

impl MoveEncoder {
    /// An encoder of rows that have these fields. A field that is named twice counts once.
    pub fn new(format: Format, fields: impl IntoIterator<Item = MoveField>) -> Self {
        let fields = distinct(fields);
        Self { format, fields }
    }

    /// Appends all the game's rows to `output`, in the form that
    /// [`RowWriter::write_row`](crate::RowWriter::write_row) takes.
    ///
    /// # Errors
    ///
    /// As for [`check_rows`].
    pub fn encode(&self, record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), AnyError> {
        let rows = record.move_rows(&self.fields);
        check_rows(&rows)?;
        let fields = 0..self.fields.len();
        if self.format != Format::Parquet {
            for row in 0..rows.len() {
                let names = self.fields.iter().map(MoveField::name);
                let cells = fields.clone().map(|field| rows.cell(row, field));
                encode_row(self.format, names, cells, output);
            }
        } else if !rows.is_empty() {
            let mut packer = Packer::new(output);
            fields.for_each(|field| rows.visit_column(field, &mut packer));
        }
        Ok(())
    }

    pub(super) fn headings(&self) -> Vec<Heading<'_>> {
        Vec::from_iter(
            self.fields
                .iter()
                .map(|field| (field.name(), field.field_type())),
        )
    }
}

fn distinct<F: PartialEq>(fields: impl IntoIterator<Item = F>) -> Vec<F> {
    let mut distinct = Vec::new();
    for field in fields {
        if !distinct.contains(&field) {
            distinct.push(field);
        }
    }
    distinct
}

fn encode_row<'a, 'c>(
    format: Format,
    names: impl Iterator<Item = &'a str> + Clone,
    cells: impl Iterator<Item = Cell<'c>> + Clone,
    output: &mut Vec<u8>,
) {
    let written = match format {
        Format::Csv => csv::write_row(cells, output),
        Format::JsonLines => write_json(&Object(names.zip(cells)), &mut *output)
            .and_then(|()| output.write_all(b"\n")),
        Format::Table => return cells.for_each(|cell| cell.pack(output)),
        Format::Parquet => {
            let mut packer = Packer::new(output);
            return cells.for_each(|cell| packer.same(&cell, 1));
        }
    };
    written.expect("a Vec takes any write");
}
