//! Rows as CSV (RFC 4180, with LF line ends).

use std::io::{self, Write};

use kifu_output::{append_csv_text, write_json};

use crate::field::cell::Cell;

pub(super) fn write_row<'a>(
    cells: impl Iterator<Item = Cell<'a>>,
    output: &mut Vec<u8>,
) -> io::Result<()> {
    let start = output.len();
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            output.push(b',');
        }
        match cell {
            Cell::Null => {}
            Cell::Text(text) => append_csv_text(&text, output),
            Cell::Integer(integer) => write_json(&integer, &mut *output)?,
            Cell::Real(real) => write_json(&real, &mut *output)?,
            Cell::Boolean(boolean) => write_json(&boolean, &mut *output)?,
        }
    }
    // Readers skip blank lines, and would lose a row whose only cell is null.
    if output.len() == start {
        output.extend_from_slice(b"\"\"");
    }
    output.write_all(b"\n")
}
