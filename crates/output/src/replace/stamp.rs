//! Telling that a file has changed.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// What tells that a regular file has been written to, or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    size: u64,
    created: Option<SystemTime>,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// The stamp of the file at `path`; `None` if there is no regular file.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            size: file.len(),
            created: file.created().ok(),
            modified: file.modified().ok(),
        })
    }
}
