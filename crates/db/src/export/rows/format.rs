//! What a file of rows is to be: its format and its columns.

use std::str::FromStr;

use crate::error::ParseError;
use crate::field::cell::FieldType;

/// The name and the type of a column.
pub(super) type Heading<'a> = (&'a str, FieldType);

/// A way to write rows. It parses from `table`, `csv`, `jsonl` or `parquet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns under a heading, for people.
    Table,
    /// CSV with a heading. Text that a spreadsheet would run as a formula gets a `'` in front.
    Csv,
    /// One JSON object a line.
    JsonLines,
    /// Typed Parquet. Without the `parquet` feature, [`RowWriter::new`](crate::RowWriter::new) refuses it.
    Parquet,
}

/// Each format's name, and then the other file extensions that stand for it.
const NAMES: [(Format, &[&str]); 4] = [
    (Format::Table, &["table", "txt"]),
    (Format::Csv, &["csv"]),
    (Format::JsonLines, &["jsonl", "ndjson", "json"]),
    (Format::Parquet, &["parquet", "pq"]),
];

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let found = NAMES
            .iter()
            .find(|(_, names)| names.contains(&&*name.to_lowercase()));
        let expected = || ParseError::expected("table, csv, jsonl or parquet", name);
        found.map(|&(format, _)| format).ok_or_else(expected)
    }
}
