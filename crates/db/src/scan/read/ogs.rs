//! The JSON of OGS, as games. One thread finds the records, and any may convert them.

use std::io::{BufReader, Read};

use kifu::internal::Mark;
use kifu_go::records::{OgsReader, OgsRecord};

use super::records::ConvertedReader;
use super::sink::{Flow, Found};
use crate::error::Error;

/// Several records, and not too much to clear for each file of one.
const READ_SIZE: usize = 32 << 10;

/// Shows `visit` each record of `input` with its number, and then any fault that ended the reading.
/// The input starts at the mark `after`.
pub(super) fn find(
    source: &str,
    input: impl Read,
    after: Mark,
    mut visit: impl FnMut(Result<(u64, OgsRecord<'_>), Error>) -> Flow,
) -> Flow {
    let mut records = OgsReader::new(BufReader::with_capacity(READ_SIZE, input));
    for number in after.games + 1.. {
        match records.next_record() {
            Ok(Some(record)) => {
                let line = after.line + record.line() - 1;
                visit(Ok((number, OgsRecord::new(record.bytes(), line))))?;
            }
            Ok(None) => break,
            Err(error) => return visit(Err(Error::io(source, error))),
        }
    }
    Flow::Continue(())
}

/// The marks at which [`find`] can start: after each record that ends a line. The input starts at
/// the mark `after`.
pub(crate) fn marks(input: impl Read, after: Mark) -> impl Iterator<Item = Mark> {
    let mut records = OgsReader::new(BufReader::with_capacity(READ_SIZE, input));
    let ends = (after.games + 1..).map_while(move |games| {
        records.next_record().ok()??;
        Some(records.whole_lines_passed().map(|(bytes, lines)| Mark {
            games,
            offset: after.offset + bytes,
            line: after.line + lines,
            ..after
        }))
    });
    ends.flatten()
}

/// Shows `visit` the game or the error of a record. The game is on the record's line.
pub(crate) fn convert(
    source: &str,
    (number, record): (u64, OgsRecord<'_>),
    reader: &mut ConvertedReader,
    visit: impl FnMut(Found<'_>) -> Flow,
) -> Flow {
    let before = Mark {
        games: number - 1,
        line: record.line(),
        ..Mark::START
    };
    reader.read(source, record.convert(), before, visit)
}
