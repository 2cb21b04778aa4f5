//! What a `kifu.Document` holds.

use kifu::{Charset, ErrorKind, NodeId, Options};
use kifu_go::{GameInfo, Size};
use pyo3::prelude::*;

use super::log::EditLog;
use super::source::SourceFile;
use crate::fault::refused;
use crate::memory::{AS_TEXT, detach_if_large, make_sure_of};
use crate::origin::Stored;

/// One game that can be changed. Saving it changes only the bytes of what changed.
///
/// With no argument it is a new game of one empty node. Otherwise the arguments are those of
/// `kifu.parse`. `Document.load` reads a file. Documents are equal when their nodes and properties
/// are.
#[pyclass(module = "kifu")]
#[derive(Clone, Default)]
pub(crate) struct Document {
    pub(crate) inner: kifu::Document,
    pub(crate) log: EditLog,
    /// If it was read from UTF-16, whether that was big-endian. It is held as UTF-8 meanwhile.
    pub(super) is_big_endian: Option<bool>,
    pub(super) source: Option<SourceFile>,
    /// What [`go_board`](Self::go_board) gave, until `GM` or `SZ` is edited.
    pub(super) known_board: Option<Option<Size>>,
}

impl Document {
    pub(crate) fn of_game(py: Python<'_>, stored: &Stored) -> PyResult<Self> {
        if !stored.game().is_grammatical() {
            make_sure_of(stored.size(), AS_TEXT, "bytes of damaged SGF")?;
        }
        let inner = detach_if_large(py, stored.size(), || stored.game().edit());
        let mut inner = inner.map_err(|error| stored.error(py, &error))?;
        if stored.was_unsure() {
            kifu::internal::mark_unsure(&mut inner);
        }
        let source = stored.source.as_deref();
        Ok(Self {
            inner,
            source: source.map(|name| SourceFile::of_game(name.as_ref(), stored)),
            ..Self::default()
        })
    }

    /// Keeps what stands around the game, such as a BOM.
    pub(super) fn of_bytes(sgf: &[u8], options: Options) -> Result<Self, kifu::Error> {
        let (inner, is_big_endian) = match options.edit(sgf) {
            Err(error) if error.kind() == ErrorKind::UnsupportedCharset => {
                let is_big_endian = matches!(sgf, [0xFE | 0, ..]);
                let units = sgf.as_chunks().0.iter();
                let units: Vec<_> = units.map(|&pair| unit(pair, is_big_endian)).collect();
                let text = String::from_utf16_lossy(&units);
                (options.edit(text)?, Some(is_big_endian))
            }
            inner => (inner?, None),
        };
        Ok(Self {
            inner,
            is_big_endian,
            ..Self::default()
        })
    }

    pub(super) fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let saved = self.inner.save().map_err(|error| refused(py, &error))?;
        let is_utf8 = self.inner.charset() == Charset::UTF_8;
        let Some(is_big_endian) = self.is_big_endian.filter(|_| is_utf8) else {
            return Ok(saved);
        };
        let text = String::from_utf8_lossy(&saved);
        let pair = |it: u16| unit(it.to_le_bytes(), is_big_endian).to_le_bytes();
        Ok(text.encode_utf16().flat_map(pair).collect())
    }

    /// The way to every change. `node` is the one whose properties, children or place will change.
    pub(crate) fn edit(&mut self, node: NodeId) -> &mut kifu::Document {
        self.log.push(node);
        &mut self.inner
    }

    /// The board that its points must be on, or `None` if the game is not Go.
    pub(super) fn go_board(&mut self) -> Option<Size> {
        *self.known_board.get_or_insert_with(|| {
            let game = self.inner.to_game();
            let info = GameInfo::read(&game.as_game()).ok()?;
            // With an `SZ` that cannot be read, any point may be on the board.
            (info.size().or(Size::new(Size::MAX, Size::MAX))).filter(|_| info.is_go())
        })
    }
}

fn unit(pair: [u8; 2], is_big_endian: bool) -> u16 {
    if is_big_endian {
        u16::from_be_bytes(pair)
    } else {
        u16::from_le_bytes(pair)
    }
}
