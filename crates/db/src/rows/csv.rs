//! Rows as CSV (RFC 4180, with LF line ends).

use kifu_output::append_csv_text;

use crate::{Cell, append};

pub(super) fn write_row<'a>(cells: impl Iterator<Item = Cell<'a>>, output: &mut Vec<u8>) {
    let start = output.len();
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            output.push(b',');
        }
        match cell {
            Cell::Null => {}
            Cell::Text(text) => append_csv_text(&text, output),
            Cell::Integer(integer) => append::integer(integer, output),
            Cell::Real(_) => append::display(cell, output),
        }
    }
    // Readers skip blank lines, and would lose a row whose only cell is null.
    if output.len() == start {
        output.extend_from_slice(b"\"\"");
    }
    output.push(b'\n');
}
