//! The arguments that say what to read, which every command shares.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use kifu::{Charset, Options};
use kifu_db::Scan;

use super::path::is_standard;
use super::selection::SelectionArgs;
use crate::failure::Failure;

/// The heading in `--help` of the flags on how to read.
pub(crate) const READING: &str = "Reading";

/// Flatten this last: the help headings that it opens stay open.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files, folders and archives, or - for standard input
    ///
    /// Folders and archives give their files that end in .sgf, .sgfs, .gib, .ngf, .ugf or .ugi, and
    /// the .json or .jsonl of OGS, compressed or not, and the archives inside them. One member or
    /// folder of an archive is named as `list` prints it: games.zip!2015/a.sgf
    #[arg(value_name = "INPUT", required = true)]
    pub(crate) paths: Vec<PathBuf>,

    /// Refuse games that break the FF[4] grammar, instead of repairing them
    #[arg(long, help_heading = READING)]
    strict: bool,

    /// Read every game in this charset, such as gbk, shift_jis or latin1
    ///
    /// Without it, each game's charset is worked out from its bytes and its CA property.
    #[arg(long, value_name = "NAME", value_parser = charset, help_heading = READING)]
    charset: Option<Charset>,

    /// Pass over, with an error, any game larger than this, such as 64K or 1G [default: 256M]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = READING)]
    max_game_size: Option<u64>,

    /// Use this many threads; the output is the same for any number [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = READING)]
    jobs: Option<usize>,

    /// Print no warnings about repairs; errors are still printed
    #[arg(short, long, help_heading = READING)]
    pub(crate) quiet: bool,

    /// Show no progress bar, even if standard error is a terminal
    #[arg(long, help_heading = READING)]
    no_progress: bool,

    #[command(flatten)]
    pub(crate) selection: SelectionArgs,
}

impl InputArgs {
    /// Checks the arguments, and gives the scan that they ask for.
    pub(crate) fn scan(&self) -> Result<Scan, Failure> {
        let paths = &self.paths;
        let readers = paths.iter().filter(|path| is_standard(path)).count();
        if readers + usize::from(self.selection.position.reads_standard_input()) > 1 {
            return Err(Failure::usage("standard input, -, can be read only once"));
        }
        let selection = self.selection.build()?;
        // A mistyped name should stop the command now, and not after hours on the other inputs.
        for path in paths.iter().filter(|path| !is_standard(path)) {
            if let Err(error) = path.metadata()
                && kifu_input::split_member(path).is_none()
                && matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                )
            {
                return Err(Failure::usage(format_args!(
                    "{}: no such file or folder",
                    path.display()
                )));
            }
        }
        Ok(Scan::new(paths)
            .options(self.options())
            .selection(selection)
            .jobs(self.jobs.unwrap_or(0)))
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::new().recover(!self.strict);
        if let Some(charset) = self.charset {
            options = options.charset(charset);
        }
        if let Some(size) = self.max_game_size {
            options = options.max_game_size(size);
        }
        options
    }

    pub(crate) fn pattern_file(&self) -> Option<&Path> {
        self.selection.position.file()
    }

    pub(crate) fn swaps_colors(&self) -> bool {
        !self.selection.position.no_swap
    }

    /// A bar would get in the way of games that are being typed.
    pub(crate) fn wants_progress(&self) -> bool {
        let is_typed = self.paths.iter().any(|path| is_standard(path)) && io::stdin().is_terminal();
        !self.no_progress && !is_typed
    }
}

fn charset(name: &str) -> Result<Charset, &'static str> {
    Charset::from_name(name).ok_or(
        "no such charset; try utf-8, gbk, big5, shift_jis, euc-jp, euc-kr, windows-1251 or latin1",
    )
}

pub(crate) fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text.trim());
    bytes
        .ok()
        .filter(|&bytes| bytes > 0)
        .ok_or("expected a size such as 4096, 64K, 256M or 1G")
}
