//! Rows as aligned columns, for people.

use std::fmt::Write as _;
use std::io::{self, Write};

use kifu_output::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::format::Heading;
use crate::field::cell::{Cell, FieldType};

/// Rows are measured a page at a time, so that memory is bounded. Columns only ever widen.
const PAGE_SIZE: usize = 2 << 20;
/// One longer cell pushes the rest of its own row aside, rather than padding all the others.
const WIDEST_COLUMN: usize = 160;
const GAP: usize = 2;
/// Less than this of a source would not tell one file from another.
const NARROWEST_SOURCE: usize = 16;

#[derive(Debug)]
pub(super) struct Table {
    columns: Vec<Column>,
    /// Which column is `source`.
    source: Option<usize>,
    /// Sources are shortened to keep lines within this.
    pub(super) line_width: usize,
    /// Packed cells, row after row.
    page: Vec<u8>,
}

#[derive(Debug)]
struct Column {
    width: usize,
    is_numeric: bool,
}

impl Table {
    pub(super) fn new(headings: &[Heading<'_>]) -> Self {
        let mut page = Vec::new();
        let column = |&(name, field_type): &Heading<'_>| {
            Cell::Text(name.into()).pack(&mut page);
            let is_numeric = matches!(field_type, FieldType::Integer | FieldType::Real);
            Column {
                width: 0,
                is_numeric,
            }
        };
        let columns = headings.iter().map(column).collect();
        Self {
            columns,
            source: headings.iter().position(|&(name, _)| name == "source"),
            line_width: usize::MAX,
            page,
        }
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
        let shortened = self.fit_source();
        for (index, cell) in indices.zip(Cell::unpack(&self.page)) {
            let column = &self.columns[index];
            let mut width = show(&cell, &mut text);
            if shortened == Some(index) && width > column.width {
                width = keep_end(&mut text, column.width);
            }
            let padding = column.width.saturating_sub(width);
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

    /// Narrows the `source` column if that makes the lines fit, and then gives its index.
    fn fit_source(&mut self) -> Option<usize> {
        let line: usize = self.columns.iter().map(|column| column.width + GAP).sum();
        let excess = line.checked_sub(GAP)?.checked_sub(self.line_width)?;
        let column = &mut self.columns[self.source?];
        let width = column.width.checked_sub(excess)?;
        column.width = (width >= NARROWEST_SOURCE).then_some(width)?;
        self.source
    }
}

/// Puts `…` for the start of a text that is wider than `most`, and gives the new width.
fn keep_end(text: &mut String, most: usize) -> usize {
    let mut width = 0;
    let hidden = text.trim_end_matches(|c: char| {
        width += c.width().unwrap_or(0);
        width < most
    });
    text.replace_range(..hidden.len(), "…");
    text.width()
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
