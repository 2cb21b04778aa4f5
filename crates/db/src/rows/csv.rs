//! Rows as CSV (RFC 4180, with LF line ends).

use crate::{Cell, append};

pub(super) fn write_row<'a>(cells: impl Iterator<Item = Cell<'a>>, output: &mut Vec<u8>) {
    let start = output.len();
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            output.push(b',');
        }
        match cell {
            Cell::Null => {}
            Cell::Text(text) => write_text(&text, output),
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

fn write_text(text: &str, output: &mut Vec<u8>) {
    // Spreadsheets split at `;` or a tab in some locales, which could expose a formula.
    let special = |byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t');
    let guard: &[u8] = if is_formula(text) { b"'" } else { b"" };
    if guard.is_empty() && !text.is_empty() && !text.bytes().any(special) {
        return output.extend_from_slice(text.as_bytes());
    }
    output.push(b'"');
    output.extend_from_slice(guard);
    for piece in text.split_inclusive('"') {
        output.extend_from_slice(piece.as_bytes());
        if piece.ends_with('"') {
            output.push(b'"');
        }
    }
    output.push(b'"');
}

/// Whether a spreadsheet would run `text`. It would not run `-5.5`, or the `-` of standard input.
fn is_formula(text: &str) -> bool {
    match text.trim_ascii_start().as_bytes() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', rest @ ..] => !rest.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')),
        _ => false,
    }
}
