//! One file that the walk has found.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::error::{Error, ErrorKind};
use crate::extension::split_part;
use crate::names::Names;
use crate::source::volume::Volume;

/// A file, or standard input, that has not been opened yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// `None` stands for standard input.
    path: Option<PathBuf>,
    /// Only a path that is not UTF-8 needs a name of its own.
    decoded: Option<Box<str>>,
    member: Option<Box<str>>,
}

impl Entry {
    /// The file at `path`, whatever its extension.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let bytes = path.as_os_str().as_encoded_bytes();
        let decoded = path
            .to_str()
            .is_none()
            .then(|| Names::decode_path(bytes).into());
        Self {
            path: Some(path),
            decoded,
            member: None,
        }
    }

    /// The file at `path`, whose name has been decoded with those of its neighbours.
    pub(super) fn named(path: PathBuf, name: &str) -> Self {
        let decoded = (path.as_os_str() != name).then(|| name.into());
        Self {
            path: Some(path),
            decoded,
            member: None,
        }
    }

    /// Only this member or folder of the archive at `path`.
    pub(super) fn inside(path: &Path, member: &str) -> Self {
        Self {
            member: Some(member.into()),
            ..Self::file(path)
        }
    }

    /// Standard input, whose name is `-`.
    pub(super) fn stdin() -> Self {
        Self {
            path: None,
            decoded: None,
            member: None,
        }
    }

    /// The path as given, as text. A name in a legacy charset is decoded.
    pub fn name(&self) -> &str {
        self.decoded
            .as_deref()
            .or_else(|| self.path()?.to_str())
            .unwrap_or("-")
    }

    /// The path of the file on disk, or `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The one member or folder that is read, if the path was given as `games.zip!a.sgf`. The name
    /// and the path are then the archive's.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// Asks the file system for the stored size, with all the parts of a split archive.
    /// Pipes and standard input have none.
    pub fn size(&self) -> Option<u64> {
        let path = self.path()?;
        if split_part(self.name()).is_some() {
            return Some(Volume::open(path).ok()??.len());
        }
        fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|file| file.len())
    }

    pub(super) fn error(&self, kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error::new(kind, self.name(), message)
    }
}
