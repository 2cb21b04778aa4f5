//! The flag that says where results go.

use std::io;
use std::path::{Path, PathBuf};

use kifu_output::{Output, cannot_write};

#[derive(clap::Args)]
pub(crate) struct Destination {
    /// Write to this file, compressed if it ends in .gz or .zst
    #[arg(short, long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    /// Refuses to put results in the place of an archive of which only a member is read.
    pub(crate) fn open(&self, inputs: &[PathBuf]) -> io::Result<Output> {
        let real = self.path().and_then(|path| path.canonicalize().ok());
        for (archive, _) in inputs.iter().filter_map(|it| kifu_input::split_member(it)) {
            if real.is_some() && archive.canonicalize().ok() == real {
                let cause = io::Error::other("its other members would be lost; use another file");
                return Err(cannot_write(archive.display(), &cause));
            }
        }
        Output::open(self.path())
    }
}
