//! The paths that the caller gives.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io, vec};

use super::entry::Entry;
use super::folder::{Finding, FolderWalk};
use crate::error::{Error, ErrorKind};
use crate::extension::split_part;
use crate::member::split_member;
use crate::options::Options;

/// A lazy iterator over the files that some paths stand for.
///
/// Paths keep their order. A folder gives its wanted files and archives, depth first, with the
/// names in each folder sorted by their bytes. Any other path is an entry whatever its extension,
/// `games.zip!a.sgf` is a [member](split_member) of an archive, and `-` is standard input.
/// An error concerns one path, and the iterator goes on after it.
///
/// Symbolic links are followed. A folder that several lead to is read once for each given path.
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
    given: vec::IntoIter<Entry>,
    /// The given paths that end in `.001`, whose other parts a shell pattern gives too.
    first_parts: HashSet<PathBuf>,
    /// The given folder that is being walked.
    folder: Option<FolderWalk>,
    passed_over: u64,
}

impl Entries {
    /// Prepares to expand `paths`. Nothing is read until the first call to `next`.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: &Options) -> Self {
        let given = paths.into_iter().map(|path| Entry::file(path.as_ref()));
        Self::of(given.collect(), options)
    }

    /// As [`new`](Self::new), for the paths of these entries. One that has no path stays as it is.
    pub fn of(given: Vec<Entry>, options: &Options) -> Self {
        let first_parts = given
            .iter()
            .filter_map(Entry::path)
            .filter(|path| path.extension() == Some("001".as_ref()));
        Self {
            options: options.clone(),
            first_parts: first_parts.map(Into::into).collect(),
            given: given.into_iter(),
            folder: None,
            passed_over: 0,
        }
    }

    /// How many files in folders have been passed over so far.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }

    /// Gives nothing for a folder, and for a part that part 1 brings with it.
    fn expand(&mut self, entry: Entry) -> Result<Option<Entry>, Error> {
        let Some(path) = entry.path() else {
            return Ok(Some(entry));
        };
        if path.as_os_str() == "-" {
            return Ok(Some(Entry::stdin()));
        }
        if let Some((archive, member)) = split_member(path) {
            return Ok(Some(Entry::file(archive).only(member)));
        }
        let metadata = fs::metadata(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                entry.error(ErrorKind::NotFound, "no such file or folder")
            }
            _ => entry.error(ErrorKind::Io, error),
        })?;
        if metadata.is_dir() {
            self.folder = Some(FolderWalk::new(path, entry.name()));
            return Ok(None);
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
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self
                .folder
                .as_mut()
                .and_then(|folder| folder.next(&self.options))
            {
                Some(Ok(Finding::File(entry))) => return Some(Ok(entry.found())),
                Some(Ok(Finding::PassedOver)) => self.passed_over += 1,
                Some(Ok(Finding::Nothing)) => {}
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    let entry = self.given.next()?;
                    if let Some(item) = self.expand(entry).transpose() {
                        return Some(item);
                    }
                }
            }
        }
    }
}

impl std::iter::FusedIterator for Entries {}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entries")
            .field("given", &self.given.as_slice())
            .finish_non_exhaustive()
    }
}
