//! One file that the walk has found.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::external::External;
use crate::error::{Error, ErrorKind};
use crate::extension::split_part;
use crate::names::Names;
use crate::source::volume::Volume;

/// A file, or standard input, that has not been opened yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(crate) place: Place,
    /// A path that is UTF-8 needs no name of its own.
    name: Option<Box<str>>,
    member: Option<Box<str>>,
    is_found: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Path(PathBuf),
    Stdin,
    External(Arc<dyn External>),
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Path(one), Self::Path(other)) => one == other,
            (Self::Stdin, Self::Stdin) => true,
            (Self::External(one), Self::External(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

impl Eq for Place {}

impl Entry {
    /// The file at `path`, whatever its extension.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let bytes = path.as_os_str().as_encoded_bytes();
        let name = (path.to_str().is_none()).then(|| Names::decode_path(bytes).into());
        Self::new(Place::Path(path), name)
    }

    /// A file that is not on disk, under this name.
    pub fn external(name: impl Into<Box<str>>, file: impl External + 'static) -> Self {
        Self::new(Place::External(Arc::new(file)), Some(name.into()))
    }

    /// The file at `path`, whose name has been decoded with those of its neighbours.
    pub(super) fn named(path: PathBuf, name: &str) -> Self {
        let name = (path.as_os_str() != name).then(|| name.into());
        Self::new(Place::Path(path), name)
    }

    /// Standard input, whose name is `-`.
    pub(super) fn stdin() -> Self {
        Self::new(Place::Stdin, None)
    }

    fn new(place: Place, name: Option<Box<str>>) -> Self {
        Self {
            place,
            name,
            member: None,
            is_found: false,
        }
    }

    /// Only this member or folder of the archive.
    #[must_use]
    pub fn only(self, member: &str) -> Self {
        Self {
            member: Some(member.into()),
            ..self
        }
    }

    /// Marks it as a file that was found in a folder, and not asked for by its own name.
    #[must_use]
    pub fn found(self) -> Self {
        Self {
            is_found: true,
            ..self
        }
    }

    /// Whether this file, or the one of its [streams](crate::Stream::name) that has this name, was
    /// found in a folder or an archive, and not asked for by its own name.
    pub fn is_found(&self, name: &str) -> bool {
        let member = name
            .strip_prefix(self.name())
            .and_then(|rest| rest.strip_prefix('!'));
        self.is_found || member != self.member()
    }

    /// The path as given, as text. A name in a legacy charset is decoded.
    pub fn name(&self) -> &str {
        self.name
            .as_deref()
            .or_else(|| self.path()?.to_str())
            .unwrap_or("-")
    }

    /// The path of the file on disk, or `None` for standard input and an [`External`] file.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Path(path) => Some(path),
            _ => None,
        }
    }

    /// The one member or folder that is read, if the path was given as `games.zip!a.sgf`. The name
    /// and the path are then the archive's.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// Asks the file system for the stored size, with all the parts of a split archive.
    /// Pipes and standard input have none.
    pub fn size(&self) -> Option<u64> {
        if let Place::External(file) = &self.place {
            return file.size();
        }
        let path = self.path()?;
        if split_part(self.name()).is_some() {
            return Some(Volume::open(path).ok()??.len());
        }
        fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|file| file.len())
    }

    /// Whether it can be read only once. The path `-` counts as standard input.
    pub fn is_pipe(&self) -> bool {
        match &self.place {
            Place::Path(path) if path.as_os_str() == "-" => true,
            Place::Path(path) => path
                .metadata()
                .is_ok_and(|it| !it.is_file() && !it.is_dir()),
            Place::Stdin => true,
            Place::External(file) => file.is_pipe(),
        }
    }

    /// The bytes from `offset` on, as they are stored. Standard input and a pipe on disk fail.
    pub fn open(&self, offset: u64) -> io::Result<Box<dyn Read + Send>> {
        match &self.place {
            Place::Path(path) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(offset))?;
                Ok(Box::new(file))
            }
            Place::Stdin => Err(io::ErrorKind::NotSeekable.into()),
            Place::External(file) => file.open(offset),
        }
    }

    pub(super) fn error(&self, kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error::new(kind, self.name(), message)
    }
}
