//! A file that a scan must not read, such as its own output.

use std::fs::File;
use std::io;
use std::time::SystemTime;

use kifu_input::Entry;
use same_file::Handle;

#[derive(Debug)]
pub(super) struct Excluded {
    handle: Handle,
    created: Option<SystemTime>,
}

impl Excluded {
    pub(super) fn new(file: File) -> io::Result<Self> {
        Ok(Self {
            created: file.metadata()?.created().ok(),
            handle: Handle::from_file(file)?,
        })
    }

    pub(super) fn is(&self, entry: &Entry) -> bool {
        entry.path().is_some_and(|path| {
            // A handle opens its file, which would use up a pipe and double the cost of a folder.
            let may_be = path
                .metadata()
                .is_ok_and(|file| file.is_file() && file.created().ok() == self.created);
            may_be && Handle::from_path(path).is_ok_and(|handle| handle == self.handle)
        })
    }
}
