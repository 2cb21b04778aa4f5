//! The stored bytes of a source, for a caller that writes the source again with some games changed.

use std::io::Read;
use std::sync::Arc;

use kifu_go::records::Format;
use kifu_input::Entry;
use kifu_output::Stamp;

use super::convert;
use super::frame::{Flow, Found};
use super::item::Note;
use super::utf16::Utf16;
use crate::error::Error;

/// How many bytes are read before their games are looked for.
const READ_SIZE: u64 = 128 << 10;

/// Some of a source's bytes, after decompression. A source's pieces are all of it, in order. No
/// game lies in two, and each comes after the items of its games.
#[derive(Debug)]
pub struct Piece {
    pub(crate) source: Arc<Source>,
    pub(crate) bytes: Vec<u8>,
    /// Where it starts, as [`kifu::Game::offset`] counts.
    pub(crate) offset: u64,
    pub(crate) utf16: Option<Utf16>,
    /// Only the last piece has one.
    pub(crate) end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Complete,
    /// The rest of the source could not be read.
    Cut,
}

/// A file or a member, and how it is stored.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// The file that it is, or that it lies in.
    pub(crate) entry: Entry,
    /// That file's stamp from before it was opened.
    pub(crate) stamp: Option<Stamp>,
    /// Whether there is no archive or compression around it.
    pub(crate) is_verbatim: bool,
    /// Whether it is a GIB, NGF or UGF record. Its pieces are then the SGF that was made of it.
    pub(crate) is_converted: bool,
}

impl Source {
    /// The name within the entry, such as `2015.tar!01/a.sgf`.
    pub(crate) fn member(&self) -> Option<&str> {
        self.name.strip_prefix(self.entry.name())?.strip_prefix('!')
    }
}

impl Piece {
    fn found(self) -> Found<'static> {
        Found::Note(Note::Piece(Box::new(self)))
    }
}

/// As [`convert::read`], with a piece after each game.
pub(super) fn convert(
    source: &Arc<Source>,
    records: &[u8],
    format: Format,
    options: kifu::Options,
    mut visit: impl FnMut(Found<'_>) -> Flow,
) -> Flow {
    let piece = |bytes, offset, end| Piece {
        source: source.clone(),
        bytes,
        offset,
        utf16: None,
        end,
    };
    convert::read(&source.name, records, format, options, |found| {
        let Found::Game(game) = found else {
            return visit(found);
        };
        visit(found)?;
        visit(piece([game.bytes(), b"\n"].concat(), game.offset(), None).found())
    })?;
    visit(piece(Vec::new(), 0, Some(End::Complete)).found())
}

/// Shows `visit` the games of `input`, and its pieces.
pub(super) fn frame(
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
            visit(match kifu_input::Error::from_io(&error) {
                Some(error) => Found::error(error.clone()),
                None => Found::error(Error::io(&source.name, error)),
            })?;
        }
        let passed = (games.offset() - offset) as usize;
        if passed == 0 && end.is_none() {
            continue;
        }
        let utf16 = games.is_big_endian().map(Utf16::new);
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
