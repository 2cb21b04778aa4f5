//! Paths and folders, expanded into files in sorted order.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io, vec};

use crate::names::Names;
use crate::options::{Role, is_macos_metadata, split_part};
use crate::volume::Volume;
use crate::{Error, ErrorKind, Options};

/// A file, or standard input, that has not been opened yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// `None` stands for standard input.
    path: Option<PathBuf>,
    /// Only a path that is not UTF-8 needs a name of its own.
    decoded: Option<Box<str>>,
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
        }
    }

    /// Standard input, whose name is `-`.
    fn stdin() -> Self {
        Self {
            path: None,
            decoded: None,
        }
    }

    /// The path as given, as text. A name in a legacy charset is decoded.
    pub fn name(&self) -> &str {
        self.decoded
            .as_deref()
            .or_else(|| self.path()?.to_str())
            .unwrap_or("-")
    }

    /// The path, or `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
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

    fn error(&self, kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error::new(kind, self.name(), message)
    }
}

/// A lazy iterator over the files that some paths stand for.
///
/// Paths keep their order. A folder gives its wanted files and archives, depth first, with the
/// names in each folder sorted by their bytes. Any other path is an entry whatever its extension,
/// and `-` is standard input. An error concerns one path, and the iterator goes on after it.
///
/// ```
/// use kifu_input::{Entries, ErrorKind, Options};
///
/// let mut entries = Entries::new(["no/such/folder", "-"], &Options::new(["sgf"]));
/// assert_eq!(entries.next().unwrap().unwrap_err().kind(), ErrorKind::NotFound);
/// assert_eq!(entries.next().unwrap().unwrap().name(), "-");
/// ```
pub struct Entries {
    options: Options,
    paths: vec::IntoIter<PathBuf>,
    /// The given paths that end in `.001`, whose other parts a shell pattern gives too.
    first_parts: HashSet<PathBuf>,
    /// The folders that are being walked, outermost first.
    folders: Vec<Folder>,
    passed_over: u64,
}

struct Folder {
    path: PathBuf,
    name: String,
    children: vec::IntoIter<(Box<OsStr>, Kind)>,
    names: Names,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    File,
    Folder,
    Link,
    /// A pipe or a device: opening one that nobody asked for could block for ever.
    Special,
}

impl From<fs::FileType> for Kind {
    fn from(kind: fs::FileType) -> Self {
        match kind {
            _ if kind.is_file() => Self::File,
            _ if kind.is_dir() => Self::Folder,
            _ if kind.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }
}

/// One step of the walk. It gives nothing when it enters a folder or passes over a file.
type Step = Result<Option<Entry>, Error>;

impl Entries {
    /// Prepares to expand `paths`. Nothing is read until the first call to `next`.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: &Options) -> Self {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let first_parts = paths
            .iter()
            .filter(|path| path.extension() == Some("001".as_ref()));
        Self {
            options: options.clone(),
            first_parts: first_parts.cloned().collect(),
            paths: paths.into_iter(),
            folders: Vec::new(),
            passed_over: 0,
        }
    }

    /// How many files in folders have been passed over so far.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }

    fn given(&mut self, path: PathBuf) -> Step {
        if path.as_os_str() == "-" {
            return Ok(Some(Entry::stdin()));
        }
        let entry = Entry::file(&path);
        let metadata = fs::metadata(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                entry.error(ErrorKind::NotFound, "no such file or folder")
            }
            _ => entry.error(ErrorKind::Io, error),
        })?;
        if metadata.is_dir() {
            return self.enter(&path, &entry);
        }
        match split_part(entry.name()) {
            Some((_, 2..)) if self.first_parts.contains(&path.with_extension("001")) => Ok(None),
            Some((of, number @ 2..)) => Err(entry.error(
                ErrorKind::MissingPart,
                format_args!("this is part {number} of a split archive; give {of}.001 instead"),
            )),
            _ => Ok(Some(entry)),
        }
    }

    fn found(&mut self, entry: Entry, file_name: &str, mut kind: Kind) -> Step {
        let path = entry.path().unwrap_or(Path::new(""));
        let role = self.options.role(file_name);
        if kind == Kind::Link {
            match fs::metadata(path) {
                Ok(target) => kind = target.file_type().into(),
                Err(_) if role == Role::Unwanted => {}
                Err(error) => {
                    let message = format_args!("the link cannot be followed: {error}");
                    return Err(entry.error(ErrorKind::Io, message));
                }
            }
            if kind == Kind::Folder && self.leads_back(path) {
                let message = "the link leads to a folder that contains it, and was not followed";
                return Err(entry.error(ErrorKind::LinkLoop, message));
            }
        }
        match (kind, role) {
            (Kind::Folder, _) if !is_macos_metadata(file_name) => self.enter(path, &entry),
            (Kind::File, Role::Whole | Role::Part { number: 1, .. }) => Ok(Some(entry)),
            (Kind::File, Role::Part { of, number }) => {
                // Part 1 brings the others with it. Without it, one error for a run is enough.
                let exists = |number: u32| path.with_extension(format!("{number:03}")).exists();
                if exists(1) || exists(number - 1) {
                    return Ok(None);
                }
                let message = format_args!("the first part, {of}.001, is missing");
                Err(entry.error(ErrorKind::MissingPart, message))
            }
            _ => {
                self.passed_over += 1;
                Ok(None)
            }
        }
    }

    fn leads_back(&self, link: &Path) -> bool {
        fs::canonicalize(link).is_ok_and(|target| {
            let mut open = self
                .folders
                .iter()
                .flat_map(|folder| fs::canonicalize(&folder.path));
            open.any(|folder| folder.starts_with(&target))
        })
    }

    fn enter(&mut self, path: &Path, entry: &Entry) -> Step {
        let mut children = Vec::new();
        // The listing gives each child's type, so no child needs a system call of its own.
        let listed = fs::read_dir(path).and_then(|mut listing| {
            listing.try_for_each(|child| {
                let child = child?;
                let kind = child.file_type().map_or(Kind::Link, Kind::from);
                children.push((child.file_name().into_boxed_os_str(), kind));
                Ok(())
            })
        });
        children.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let mut names = Names::default();
        children
            .iter()
            .for_each(|(name, _)| names.learn(name.as_encoded_bytes()));
        let (path, name) = (path.into(), entry.name().into());
        self.folders.push(Folder {
            path,
            name,
            children: children.into_iter(),
            names,
        });
        listed
            .map(|()| None)
            .map_err(|error| entry.error(ErrorKind::Io, error))
    }
}

impl Folder {
    fn child<'a>(&mut self, file_name: &'a OsStr) -> (Entry, Cow<'a, str>) {
        let mut path = PathBuf::with_capacity(self.path.as_os_str().len() + 1 + file_name.len());
        path.extend([self.path.as_os_str(), file_name]);
        let text = self.names.decode(file_name.as_encoded_bytes());
        let verbatim = matches!(text, Cow::Borrowed(_)) && self.path.as_os_str() == &*self.name;
        let decoded =
            (!verbatim).then(|| Path::new(&self.name).join(&*text).to_string_lossy().into());
        (
            Entry {
                path: Some(path),
                decoded,
            },
            text,
        )
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let step = if let Some(folder) = self.folders.last_mut() {
                let Some((file_name, kind)) = folder.children.next() else {
                    self.folders.pop();
                    continue;
                };
                let (entry, file_name) = folder.child(&file_name);
                self.found(entry, &file_name, kind)
            } else {
                let path = self.paths.next()?;
                self.given(path)
            };
            if let Some(item) = step.transpose() {
                return Some(item);
            }
        }
    }
}

impl std::iter::FusedIterator for Entries {}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entries")
            .field("folder", &self.folders.last().map(|folder| &folder.path))
            .field("paths", &self.paths.as_slice())
            .finish_non_exhaustive()
    }
}
