//! Rows as aligned columns, for people.

use std::fmt::Write as _;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::{Cell, Field, FieldType, printable};

/// Rows are measured a page at a time, so that memory is bounded. Columns only ever widen.
const PAGE_SIZE: usize = 2 << 20;
/// One longer cell pushes the rest of its own row aside, rather than padding all the others.
const WIDEST_COLUMN: usize = 160;
const GAP: usize = 2;

#[derive(Debug)]
pub(super) struct Table {
    columns: Vec<Column>,
    /// Packed cells, row after row.
    page: Vec<u8>,
}

#[derive(Debug)]
struct Column {
    width: usize,
    is_numeric: bool,
}

impl Table {
    pub(super) fn new(fields: &[Field]) -> Self {
        let mut page = Vec::new();
        let column = |field: &Field| {
            Cell::Text(field.name().into()).pack(&mut page);
            let is_numeric = field.field_type() != FieldType::Text;
            Column {
                width: 0,
                is_numeric,
            }
        };
        let columns = fields.iter().map(column).collect();
        Self { columns, page }
    }

    pub(super) fn write_row(&mut self, row: &[u8], output: &mut dyn Write) -> io::Result<()> {
        self.page.extend_from_slice(row);
        if self.page.len() >= PAGE_SIZE {
            self.write_page(output)?;
        }
        Ok(())
    }

    pub(super) fn write_page(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let indices = (0..self.columns.len()).cycle();
        let (mut text, mut line) = (String::new(), String::new());
        for (index, cell) in indices.clone().zip(Cell::unpack(&self.page)) {
            let width = show(&cell, &mut text).min(WIDEST_COLUMN);
            self.columns[index].width = self.columns[index].width.max(width);
        }
        for (index, cell) in indices.zip(Cell::unpack(&self.page)) {
            let column = &self.columns[index];
            let padding = column.width.saturating_sub(show(&cell, &mut text));
            let before = if column.is_numeric { padding } else { 0 };
            line.extend(std::iter::repeat_n(' ', before));
            line.push_str(&text);
            line.extend(std::iter::repeat_n(' ', padding - before + GAP));
            if index + 1 == self.columns.len() {
                writeln!(output, "{}", line.trim_ascii_end())?;
                line.clear();
            }
        }
        self.page.clear();
        Ok(())
    }
}

/// Puts the cell in `text`, and gives its width in a terminal.
fn show(cell: &Cell<'_>, text: &mut String) -> usize {
    text.clear();
    match cell {
        Cell::Null => text.push('-'),
        Cell::Text(value) => text.push_str(&printable(value)),
        // Writing to a `String` cannot fail.
        number => _ = write!(text, "{number}"),
    }
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}
