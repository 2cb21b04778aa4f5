//! The file behind a collection.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use kifu_output::Stamp;
use xxhash_rust::xxh3::Xxh3Default;

/// The file that a collection was read from, as it was then or when it was last saved.
#[derive(Clone)]
pub(super) struct SourceFile {
    /// Absolute. For a member of an archive, it is the archive's.
    pub(super) path: PathBuf,
    pub(super) stamp: Option<Stamp>,
    /// A stamp misses a change that keeps the size, within one tick of the clock.
    pub(super) hash: Option<u128>,
    pub(super) is_saved: bool,
}

impl SourceFile {
    /// Call it before the file is read.
    pub(super) fn new(path: &Path) -> Self {
        let member = kifu_input::split_member(path);
        let path = member.map_or(path, |(archive, _)| archive);
        let stamp = Stamp::of(path);
        Self {
            path: path::absolute(path).unwrap_or_else(|_| path.into()),
            // An archive is never replaced, and a pipe can be read only once.
            hash: (member.is_none() && stamp.is_some())
                .then(|| hash(path).ok())
                .flatten(),
            stamp,
            is_saved: false,
        }
    }

    pub(super) fn is_at(&self, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        path.is_file() && real(path) == real(&self.path)
    }
}

pub(super) fn hash(path: &Path) -> io::Result<u128> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.digest128())
}
