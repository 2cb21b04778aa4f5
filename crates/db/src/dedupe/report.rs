//! One group of copies, as text or JSON. A group may be huge, so it is written game by game.

use std::io::{self, Write};

use kifu_output::{printable, write_json};

use super::spool::SpoolReader;
use crate::field::cell::Cell;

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
        (Layout::JsonLines, names) => {
            write!(output, r#"],"disagree":"#)?;
            write_json(names, &mut *output)?;
            writeln!(output, "}}")
        }
    }
}

fn write_game(
    layout: Layout,
    description: &[u8],
    is_kept: bool,
    output: &mut impl Write,
) -> io::Result<()> {
    let cells = COLUMNS.into_iter().zip(Cell::unpack(description));
    if let Layout::JsonLines = layout {
        output.write_all(if is_kept { b"" } else { b"," })?;
        return Cell::write_object(cells, output);
    }
    output.write_all(if is_kept { b"  kept  " } else { b"  copy  " })?;
    for (index, (name, cell)) in cells.filter(|(_, cell)| *cell != Cell::Null).enumerate() {
        if index > 0 {
            write!(output, ", {name} ")?;
        }
        output.write_all(printable(&cell.to_string()).as_bytes())?;
    }
    writeln!(output)
}
