//! The stored bytes of a source, for a caller that writes the source again with some games changed.

use std::sync::Arc;

use kifu_input::Entry;
use kifu_output::Stamp;

use super::utf16::Utf16;

/// Some of a source's bytes, after decompression. A source's pieces are all of it, in order. No
/// game lies in two, and each comes after the items of its games.
#[derive(Debug)]
pub(crate) struct Piece {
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
    /// Whether it is GIB, NGF, UGF or JSON. Its pieces are then the SGF that was made of it.
    pub(crate) is_converted: bool,
}

impl Source {
    /// The name within the entry, such as `2015.tar!01/a.sgf`.
    pub(crate) fn member(&self) -> Option<&str> {
        self.name.strip_prefix(self.entry.name())?.strip_prefix('!')
    }
}
