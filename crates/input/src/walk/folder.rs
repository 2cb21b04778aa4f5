//! The files in one given folder and below it.

use std::collections::HashSet;
use std::fs;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::entry::Entry;
use crate::error::{Error, ErrorKind};
use crate::extension::{is_macos_metadata, split_part};
use crate::names::Names;
use crate::options::Options;

pub(super) struct FolderWalk {
    /// Only its boxed sorting function, which has no state, keeps it from being unwind safe.
    walk: AssertUnwindSafe<walkdir::IntoIter>,
    /// The folders that are open, outermost first.
    folders: Vec<Folder>,
    /// The real paths of the given folder and of those that links have led to. Each is read whole,
    /// so these stand for all that is read. Without them, two links on each of 14 levels give one
    /// file 16,384 times.
    roots: HashSet<PathBuf>,
}

struct Folder {
    name: String,
    /// Whether the way to it leads through a link.
    is_linked: bool,
    /// The evidence of the names in it, which is gathered when the first needs it.
    names: Option<Names>,
}

pub(super) enum Finding {
    File(Entry),
    PassedOver,
    /// A folder was entered, or this is a part that part 1 brings with it.
    Nothing,
}

impl FolderWalk {
    pub(super) fn new(path: &Path, name: &str) -> Self {
        // Siblings differ only in their names, which `sort_by_file_name` would parse out each time.
        let by_path = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let walk = WalkDir::new(path)
            .min_depth(1)
            .follow_links(true)
            .sort_by(by_path);
        Self {
            walk: AssertUnwindSafe(walk.into_iter()),
            folders: vec![Folder {
                name: name.into(),
                is_linked: false,
                names: None,
            }],
            roots: fs::canonicalize(path).into_iter().collect(),
        }
    }

    pub(super) fn next(&mut self, options: &Options) -> Option<Result<Finding, Error>> {
        Some(match self.walk.next()? {
            Ok(child) if child.file_type().is_dir() => Ok(self.enter(child)),
            Ok(child) if child.file_type().is_file() => {
                file(self.entry(child.depth(), child.into_path()), options)
            }
            // Opening a pipe or a device that nobody asked for could block for ever.
            Ok(_) => Ok(Finding::PassedOver),
            Err(error) => self.failed(&error, options),
        })
    }

    fn enter(&mut self, child: DirEntry) -> Finding {
        let depth = child.depth();
        let is_linked = child.path_is_symlink() || self.folders[depth - 1].is_linked;
        let is_repeated = is_linked && !self.is_new(&child);
        let entry = self.entry(depth, child.into_path());
        if is_repeated || is_macos_metadata(file_name(&entry)) {
            self.walk.skip_current_dir();
            return Finding::PassedOver;
        }
        self.folders.truncate(depth);
        self.folders.push(Folder {
            name: entry.name().into(),
            is_linked,
            names: None,
        });
        Finding::Nothing
    }

    /// Whether this is the only way by which a folder at or below a link is read.
    fn is_new(&mut self, folder: &DirEntry) -> bool {
        let Ok(real) = fs::canonicalize(folder.path()) else {
            return true;
        };
        if !folder.path_is_symlink() {
            return !self.roots.contains(&real);
        }
        !real.ancestors().any(|above| self.roots.contains(above)) && self.roots.insert(real)
    }

    fn failed(&mut self, error: &walkdir::Error, options: &Options) -> Result<Finding, Error> {
        let entry = match error.path() {
            Some(path) => self.entry(error.depth(), path.into()),
            None => Entry::file(self.folders.last().map_or("", |folder| &folder.name)),
        };
        let Some(cause) = error.io_error() else {
            let message = "the link leads to a folder that contains it, and was not followed";
            return Err(entry.error(ErrorKind::LinkLoop, message));
        };
        if !error
            .path()
            .is_some_and(|path| path.is_symlink() && !path.exists())
        {
            return Err(entry.error(ErrorKind::Io, cause));
        }
        if !options.wants(file_name(&entry)) {
            return Ok(Finding::PassedOver);
        }
        Err(entry.error(
            ErrorKind::Io,
            format_args!("the link cannot be followed: {cause}"),
        ))
    }

    /// Names the child at `path`, which lies `depth` levels below the given folder.
    fn entry(&mut self, depth: usize, path: PathBuf) -> Entry {
        let folder = depth
            .checked_sub(1)
            .and_then(|above| self.folders.get_mut(above));
        let (Some(folder), false) = (folder, path.as_os_str().is_ascii()) else {
            return Entry::file(path);
        };
        let names = folder.names.get_or_insert_with(|| names_beside(&path));
        let file_name = names.decode(path.file_name().unwrap_or_default().as_encoded_bytes());
        let name = Path::new(&folder.name).join(&*file_name);
        Entry::named(path, &name.to_string_lossy())
    }
}

fn file(entry: Entry, options: &Options) -> Result<Finding, Error> {
    let name = file_name(&entry);
    if !options.wants(name) {
        return Ok(Finding::PassedOver);
    }
    let (Some((of, number @ 2..)), Some(path)) = (split_part(name), entry.path()) else {
        return Ok(Finding::File(entry));
    };
    // Without part 1, one error for a run of parts is enough.
    let exists = |number: u32| path.with_extension(format!("{number:03}")).exists();
    if exists(1) || exists(number - 1) {
        return Ok(Finding::Nothing);
    }
    let message = format_args!("the first part, {of}.001, is missing");
    Err(entry.error(ErrorKind::MissingPart, message))
}

fn file_name(entry: &Entry) -> &str {
    entry
        .name()
        .rsplit(std::path::is_separator)
        .next()
        .unwrap_or_default()
}

/// Lists the folder of `path` again, since the walk shows one name at a time.
fn names_beside(path: &Path) -> Names {
    let listing = path
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    let mut legacy: Vec<_> = listing
        .map(|child| child.file_name())
        .filter(|name| name.to_str().is_none())
        .collect();
    // The order of a listing is by chance, and must not change the guess.
    legacy.sort_unstable();
    let mut names = Names::default();
    for name in legacy {
        names.learn(name.as_encoded_bytes());
    }
    names
}
