//! One group of copies, as text or JSON. A group may be huge, so it is written game by game.

use std::io::{self, Write};

use kifu_output::printable;

use super::spool::SpoolReader;
use crate::{Cell, append};

/// The fields of a description. Copies are compared on those from `FIRST_COMPARED` on.
pub(super) const COLUMNS: [&str; 6] = ["source", "game", "black", "white", "komi", "result"];
const FIRST_COMPARED: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    Text,
    JsonLines,
}

pub(super) fn write_group(
    layout: Layout,
    spool: &mut SpoolReader,
    first: u64,
    copies: impl ExactSizeIterator<Item = u64>,
    output: &mut impl Write,
) -> io::Result<()> {
    let (mut kept, mut copy) = (Vec::new(), Vec::new());
    let fingerprint = spool.read(first, &mut kept)?;
    match layout {
        Layout::Text => writeln!(output, "{fingerprint}: {} games", copies.len() + 1)?,
        Layout::JsonLines => write!(output, r#"{{"fingerprint":"{fingerprint}","games":["#)?,
    }
    write_game(layout, &kept, true, output)?;

    let mut differs = [false; COLUMNS.len()];
    for offset in copies {
        spool.read(offset, &mut copy)?;
        write_game(layout, &copy, false, output)?;
        for (differs, (a, b)) in differs
            .iter_mut()
            .zip(Cell::unpack(&kept).zip(Cell::unpack(&copy)))
        {
            *differs |= a != b;
        }
    }

    let compared = COLUMNS.into_iter().zip(differs).skip(FIRST_COMPARED);
    let disputed: Vec<&str> = compared
        .filter_map(|(name, differs)| differs.then_some(name))
        .collect();
    match (layout, &disputed[..]) {
        (Layout::Text, []) => writeln!(output),
        (Layout::Text, names) => writeln!(output, "  they disagree on {}\n", names.join(", ")),
        (Layout::JsonLines, []) => writeln!(output, r#"],"disagree":[]}}"#),
        (Layout::JsonLines, names) => {
            writeln!(output, r#"],"disagree":["{}"]}}"#, names.join(r#"",""#))
        }
    }
}

fn write_game(
    layout: Layout,
    description: &[u8],
    is_kept: bool,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    let cells = COLUMNS
        .into_iter()
        .zip(Cell::unpack(description))
        .enumerate();
    match layout {
        Layout::Text => {
            line.extend(if is_kept { b"  kept  " } else { b"  copy  " });
            for (index, (name, cell)) in cells.filter(|(_, (_, cell))| *cell != Cell::Null) {
                if index > 0 {
                    append::display(format_args!(", {name} "), &mut line);
                }
                line.extend(printable(&cell.to_string()).bytes());
            }
            line.push(b'\n');
        }
        Layout::JsonLines => {
            line.extend((!is_kept).then_some(b','));
            for (index, (name, cell)) in cells {
                let before = if index == 0 { '{' } else { ',' };
                append::display(format_args!(r#"{before}"{name}":"#), &mut line);
                match cell {
                    Cell::Null => line.extend(b"null"),
                    Cell::Text(text) => append::json_string(&text, &mut line),
                    number => append::display(number, &mut line),
                }
            }
            line.push(b'}');
        }
    }
    output.write_all(&line)
}
