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
pub(super) fn find(
    source: &str,
    input: impl Read,
    mut visit: impl FnMut(Result<(u64, OgsRecord<'_>), Error>) -> Flow,
) -> Flow {
    let mut records = OgsReader::new(BufReader::with_capacity(READ_SIZE, input));
    for number in 1.. {
        match records.next_record() {
            Ok(Some(record)) => visit(Ok((number, record)))?,
            Ok(None) => break,
            Err(error) => return visit(Err(Error::io(source, error))),
        }
    }
    Flow::Continue(())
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
