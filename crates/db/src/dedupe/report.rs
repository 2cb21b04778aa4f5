//! One group of copies, as text or JSON. A group may be huge, so it is written game by game.

use std::io::{self, Write};

use kifu_output::{printable, write_json};

use super::Likeness;
use super::spool::SpoolReader;
use crate::field::cell::Cell;

/// What a report can say of a game. Copies are compared on the fields from `FIRST_COMPARED` on.
#[rustfmt::skip]
const COLUMNS: [&str; 8] = [
    "source", "game", "black", "white", "komi", "result", "moves", "differences",
];
const FIRST_COMPARED: usize = 2;

/// The columns that a description holds.
pub(super) fn fields(likeness: Likeness) -> &'static [&'static str] {
    match likeness {
        Likeness::Exact => &COLUMNS[..6],
        Likeness::Near => &COLUMNS[..7],
    }
}

#[derive(Clone, Copy)]
pub(super) enum Layout {
    Text,
    JsonLines,
}

/// Each copy is an offset in the spool and, for near copies, its differences from the `first`.
pub(super) fn write_group(
    layout: Layout,
    spool: &mut SpoolReader,
    first: u64,
    copies: impl ExactSizeIterator<Item = (u64, Option<u8>)>,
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
    for (offset, differences) in copies {
        spool.read(offset, &mut copy)?;
        if let Some(differences) = differences {
            Cell::Integer(differences.into()).pack(&mut copy);
        }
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
