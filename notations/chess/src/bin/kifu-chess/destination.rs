//! The flag that says where results go.

use std::io;
use std::path::{Path, PathBuf};

use kifu_input::Entry;
use kifu_output::{Output, Stamp, cannot_write};

use crate::input::Inputs;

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

    /// For results that are not games, and so must not take an input's place.
    pub(crate) fn open(&self, inputs: &Inputs) -> io::Result<Output> {
        match self.input(inputs) {
            Some(_) => Err(self.refuse("it is an input, and its games would be lost")),
            None => Output::open(self.path()),
        }
    }

    /// For games. Also tells whether they are to replace an input, which must then stay as it is now.
    pub(crate) fn open_for_games(&self, inputs: &Inputs) -> io::Result<(Output, bool)> {
        let input = self.input(inputs);
        if input.as_ref().is_some_and(|it| it.member().is_some()) {
            return Err(self.refuse("its other members would be lost"));
        }
        let mut output = Output::open(self.path())?;
        if let Some(stamp) = input.as_ref().and(self.path()).and_then(Stamp::of) {
            output.replace_only(stamp);
        }
        Ok((output, input.is_some()))
    }

    /// The input that is stored in the output's file, if any is.
    fn input(&self, inputs: &Inputs) -> Option<Entry> {
        let real = self.path()?.canonicalize().ok().filter(|it| it.is_file())?;
        inputs.entries().flatten().find(|entry| {
            let path = entry.path().unwrap_or(Path::new("/dev/stdin"));
            path.canonicalize().is_ok_and(|path| path == real)
        })
    }

    fn refuse(&self, cause: &str) -> io::Error {
        let cause = io::Error::other(format!("{cause}; use another file"));
        cannot_write(self.path().unwrap_or(Path::new("-")).display(), &cause)
    }
}
