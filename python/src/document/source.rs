//! What a document remembers of the file that it was read from.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path};

use pyo3::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::origin::Stored;

/// It goes by contents and not by a file's times, since a game is edited long after its scan, and
/// perhaps in another process.
#[derive(Clone, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct SourceFile {
    /// Absolute. For a member of an archive, it is the archive's.
    path: OsString,
    /// Whether the document has every byte of the file, and not only those of a game.
    pub(super) is_whole: bool,
    /// Of those bytes.
    hash: u64,
    pub(super) is_strict: bool,
    pub(super) charset: String,
}

impl SourceFile {
    pub(super) fn of_game(path: &Path, stored: &Stored) -> Self {
        let path = kifu_input::split_member(path).map_or(path, |(archive, _)| archive);
        Self {
            path: absolute(path),
            is_whole: false,
            hash: xxh3_64(stored.game().bytes()),
            is_strict: stored.is_strict,
            charset: stored.charset().name().into(),
        }
    }

    /// The same file, once the document has all its `contents`.
    pub(super) fn whole(self, contents: &[u8]) -> Self {
        Self {
            is_whole: true,
            hash: xxh3_64(contents),
            ..self
        }
    }

    /// The same file, for a document that is one branch of its game and so must never replace it.
    pub(super) fn of_part(self) -> Self {
        self.whole(&[])
    }

    pub(super) fn is_of_part(&self) -> bool {
        self.had(&[])
    }

    pub(super) fn path_text(&self) -> String {
        name(self.path.as_ref())
    }

    pub(super) fn had(&self, bytes: &[u8]) -> bool {
        self.hash == xxh3_64(bytes)
    }

    pub(super) fn is_at(&self, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        absolute(name(path).as_ref()) == self.path
            || real(path).is_some_and(|path| Some(path) == real(self.path.as_ref()))
    }

    /// Whether no file has its name: it was renamed, or the name was decoded from a legacy charset.
    pub(super) fn is_lost(&self) -> bool {
        !Path::new(&self.path).exists()
    }
}

/// What a scan calls the file.
pub(super) fn name(path: &Path) -> String {
    kifu_input::Entry::file(path).name().into()
}

fn absolute(path: &Path) -> OsString {
    path::absolute(path).unwrap_or_else(|_| path.into()).into()
}
