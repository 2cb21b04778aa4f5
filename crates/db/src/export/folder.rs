//! A folder of results, whose files get their names from what was read.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

/// Gives out paths that lie inside the folder, and none of them twice.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// The inner folder that was made last, and that the next file most likely shares.
    last_made: PathBuf,
    /// The hash of each name that was given out, with the last number that was put after it.
    given: HashMap<u64, u32>,
    /// Whether `Ann.sgf` and `ann.sgf` are one name.
    pub(crate) ignores_case: bool,
}

impl Folder {
    /// Makes nothing yet.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            last_made: PathBuf::new(),
            given: HashMap::default(),
            ignores_case: true,
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// `name` the first time, and then `name-2`, `name-3` and so on, before the extension.
    pub(crate) fn unique(&mut self, name: &Path) -> PathBuf {
        let key = self.key(name);
        let Some(mut number) = self.given.insert(key, 1) else {
            return name.into();
        };
        loop {
            number += 1;
            let numbered = numbered(name, number);
            let numbered_key = self.key(&numbered);
            if !self.given.contains_key(&numbered_key) {
                self.given.extend([(key, number), (numbered_key, 1)]);
                return numbered;
            }
        }
    }

    /// Makes the folders that lead to `name`, which has only plain parts, and gives its whole path.
    pub(crate) fn prepare(&mut self, name: &Path) -> io::Result<PathBuf> {
        let inner = name.parent().unwrap_or(name);
        if inner != self.last_made {
            let mut path = self.path.clone();
            for part in inner {
                path.push(part);
                make_folder(&path)?;
            }
            self.last_made = inner.into();
        }
        Ok(self.path.join(name))
    }

    fn key(&self, name: &Path) -> u64 {
        match name.to_str().filter(|_| self.ignores_case) {
            Some(text) if text.is_ascii() => xxh3_64(text.to_ascii_lowercase().as_bytes()),
            // macOS also takes `é` and `e` with an accent for the same.
            Some(text) => {
                xxh3_64(String::from_iter(text.to_uppercase().to_lowercase().nfc()).as_bytes())
            }
            None => xxh3_64(name.as_os_str().as_encoded_bytes()),
        }
    }
}

/// A link will not do, since it could lead anywhere.
fn make_folder(path: &Path) -> io::Result<()> {
    match fs::create_dir(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            if path.symlink_metadata()?.is_dir() {
                return Ok(());
            }
            let message = format!("{} is a link or a file, and not a folder", path.display());
            Err(io::Error::new(ErrorKind::NotADirectory, message))
        }
        made => made,
    }
}

/// `a.sgf.gz` becomes `a-2.sgf.gz`.
fn numbered(name: &Path, number: u32) -> PathBuf {
    let mut stem = name.to_owned();
    let mut extensions = Vec::new();
    for _ in 0..1 + usize::from(kifu_output::promises_packing(name)) {
        extensions.extend(stem.extension().map(ToOwned::to_owned));
        stem.set_extension("");
    }
    stem.as_mut_os_string().push(format!("-{number}"));
    for extension in extensions.iter().rev() {
        stem.add_extension(extension);
    }
    stem
}
