//! The flag that says where results go.

use std::io;
use std::path::{Path, PathBuf};

use kifu_output::Output;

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

    pub(crate) fn open(&self) -> io::Result<Output> {
        Output::open(self.path())
    }
}
