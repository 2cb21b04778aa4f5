//! A source's games, each followed by the bytes that it is stored in.

use std::io::Read;
use std::sync::Arc;

use kifu::internal::{Mark, is_big_endian};
use kifu_go::records::Format;

use super::ogs;
use super::records::{self, ConvertedReader};
use super::sink::{Flow, Found};
use crate::error::Error;
use crate::scan::item::Note;
use crate::scan::source::piece::{End, Piece, Source};
use crate::scan::source::utf16::Utf16;

/// How many bytes are read before their games are looked for.
const READ_SIZE: u64 = 128 << 10;

impl Piece {
    fn found(self) -> Found<'static> {
        Found::Note(Note::Piece(Box::new(self)))
    }
}

/// As [`records::read`], with a piece after each game.
pub(super) fn read_records(
    source: &Arc<Source>,
    bytes: &[u8],
    format: Format,
    options: kifu::Options,
    mut visit: impl FnMut(Found<'_>) -> Flow,
) -> Flow {
    records::read(
        &source.name,
        bytes,
        format,
        options,
        with_piece(source, &mut visit),
    )?;
    visit(converted(source, Vec::new(), 0, Some(End::Complete)))
}

/// The same for the JSON of OGS.
pub(super) fn read_ogs(
    source: &Arc<Source>,
    input: impl Read,
    reader: &mut ConvertedReader,
    mut visit: impl FnMut(Found<'_>) -> Flow,
) -> Flow {
    let mut end = End::Complete;
    ogs::find(&source.name, input, Mark::START, |record| match record {
        Ok(record) => ogs::convert(&source.name, record, reader, with_piece(source, &mut visit)),
        Err(error) => {
            end = End::Cut;
            visit(Found::error(error))
        }
    })?;
    visit(converted(source, Vec::new(), 0, Some(end)))
}

/// Follows each game with its own SGF as a piece.
fn with_piece(
    source: &Arc<Source>,
    mut visit: impl FnMut(Found<'_>) -> Flow,
) -> impl FnMut(Found<'_>) -> Flow {
    move |found| {
        let Found::Game(game) = found else {
            return visit(found);
        };
        visit(found)?;
        visit(converted(
            source,
            [game.bytes(), b"\n"].concat(),
            game.offset(),
            None,
        ))
    }
}

fn converted(
    source: &Arc<Source>,
    bytes: Vec<u8>,
    offset: u64,
    end: Option<End>,
) -> Found<'static> {
    let piece = Piece {
        source: source.clone(),
        bytes,
        offset,
        utf16: None,
        end,
    };
    piece.found()
}

/// Shows `visit` the games of `input`, and its pieces.
pub(super) fn read_sgf(
    source: &Arc<Source>,
    mut input: impl Read,
    options: kifu::Options,
    mut visit: impl FnMut(Found<'_>) -> Flow,
) -> Flow {
    let (mut games, mut held, mut offset) = (options.push_reader(), Vec::new(), 0);
    loop {
        let start = held.len();
        let read = input.by_ref().take(READ_SIZE).read_to_end(&mut held);
        games.feed(&held[start..]);
        let end = match read {
            Ok(length) => ((length as u64) < READ_SIZE).then_some(End::Complete),
            Err(_) => Some(End::Cut),
        };
        if end == Some(End::Complete) {
            games.finish();
        }
        while let Some(game) = games.next_game() {
            let failed = |error| Found::error(Error::in_source(&source.name, error));
            visit(game.map_or_else(failed, Found::Game))?;
        }
        if let Some(repair) = games.trailing_repair() {
            visit(Found::Note(Note::Repair(repair)))?;
        }
        if let Err(error) = read {
            visit(Found::error(Error::io(&source.name, error)))?;
        }
        let passed = (games.offset() - offset) as usize;
        if passed == 0 && end.is_none() {
            continue;
        }
        let utf16 = is_big_endian(&games).map(Utf16::new);
        let rest = held.split_off(match (end, utf16) {
            (Some(_), _) => held.len(),
            (None, Some(utf16)) => utf16.stored_length(&held, passed),
            (None, None) => passed,
        });
        let piece = Piece {
            source: source.clone(),
            bytes: std::mem::replace(&mut held, rest),
            offset: std::mem::replace(&mut offset, games.offset()),
            utf16,
            end,
        };
        let flow = visit(piece.found());
        if end.is_some() || flow.is_break() {
            return flow;
        }
    }
}
