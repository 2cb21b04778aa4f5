//! The file that the shell has put behind standard output.

use std::path::Path;

use same_file::Handle;

/// The regular file that standard output leads to, after `> FILE` or `>> FILE`.
///
/// A command that read this file would meet its own results, and go on until the disk is full.
#[derive(Debug)]
pub struct Redirect {
    handle: Handle,
    was_empty: bool,
}

impl Redirect {
    /// `None` if standard output is a terminal, a pipe or a device. Call it before writing.
    pub fn of_stdout() -> Option<Self> {
        let handle = Handle::stdout().ok()?;
        let file = handle.as_file().metadata().ok()?;
        file.is_file().then(|| Self {
            handle,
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
        // Opening a named pipe would wait for its writer, and closing it would cut that off.
        path.is_file() && Handle::from_path(path).is_ok_and(|file| file == self.handle)
    }
}
