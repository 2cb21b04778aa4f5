//! The file that the shell has put behind standard output.

use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use crate::file::is_descriptor;

/// The regular file that standard output leads to, after `> FILE` or `>> FILE`.
///
/// A command that read this file would meet its own results, and go on until the disk is full.
#[derive(Debug)]
pub struct Redirect {
    handle: Handle,
    created: Option<SystemTime>,
    was_empty: bool,
}

impl Redirect {
    /// `None` if standard output is a terminal, a pipe or a device. Call it before writing.
    pub fn of_stdout() -> Option<Self> {
        Self::new(Handle::stdout().ok()?)
    }

    /// The same for an output that is named like `/dev/fd/3`. `None` for any other path.
    pub fn of_descriptor(path: &Path) -> Option<Self> {
        let handle = (is_descriptor(path) && path.is_file()).then(|| Handle::from_path(path))?;
        Self::new(handle.ok()?)
    }

    fn new(handle: Handle) -> Option<Self> {
        let file = handle.as_file().metadata().ok()?;
        file.is_file().then(|| Self {
            handle,
            created: file.created().ok(),
            was_empty: file.len() == 0,
        })
    }

    /// Whether the file was empty at the start, as it is after `>`.
    pub fn was_empty(&self) -> bool {
        self.was_empty
    }

    /// Whether `path` is this file, by any name or link. `-` stands for standard input.
    pub fn leads_to(&self, path: &Path) -> bool {
        if path.as_os_str() == "-" {
            return Handle::stdin().is_ok_and(|stdin| stdin == self.handle);
        }
        // A handle opens its file, which would use up a named pipe, and is slow for a whole folder.
        let may_be = path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.created().ok() == self.created);
        may_be && Handle::from_path(path).is_ok_and(|file| file == self.handle)
    }
}
