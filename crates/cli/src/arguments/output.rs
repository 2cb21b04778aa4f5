//! The argument that says where results go.

use std::path::{Path, PathBuf};

use super::input::is_standard;
use crate::failure::Failure;

#[derive(Debug, clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, compressed if its name ends in .gz or .zst
    ///
    /// The file appears only when it is complete, so a failure or an interruption leaves an older
    /// file as it was. For fmt, filter and dedupe it may be one of the inputs.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// For a command whose `-o` takes more than a file.
    pub(crate) fn new(output: Option<PathBuf>) -> Self {
        Self { output }
    }

    /// The file to write, or `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard(path))
    }

    /// The extension that tells the file's format, unless it is one that promises another format
    /// than the command has.
    pub(crate) fn extension(&self, refused: &[&str], advice: &str) -> Result<String, Failure> {
        let extension = self.path().and_then(kifu_output::format_extension);
        let extension = extension.unwrap_or_default();
        if refused.contains(&extension.as_str()) {
            return Err(Failure::usage(format_args!(
                "this command does not write .{extension}; {advice}"
            )));
        }
        Ok(extension)
    }
}
