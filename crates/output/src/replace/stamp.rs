//! Telling that a file has changed.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// What tells that a regular file has been written to, or replaced.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Stamp {
    size: u64,
    has_hard_links: bool,
    created: Option<SystemTime>,
    modified: Option<SystemTime>,
}

/// A file loses a link when another of its names is replaced, and is no different for that.
impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.created, self.modified) == (other.size, other.created, other.modified)
    }
}

impl Stamp {
    /// The stamp of the file at `path`; `None` if there is no regular file.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            size: file.len(),
            #[cfg(unix)]
            has_hard_links: std::os::unix::fs::MetadataExt::nlink(&file) > 1,
            #[cfg(not(unix))]
            has_hard_links: false,
            created: file.created().ok(),
            modified: file.modified().ok(),
        })
    }

    /// Whether the file has other names, which would not lead to a file that replaced it.
    pub fn has_hard_links(self) -> bool {
        self.has_hard_links
    }
}
