//! The arguments that say what to read, which every command shares.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use kifu::{Charset, Options};
use kifu_db::Scan;

use crate::failure::Failure;
use crate::progress::Progress;
use crate::report::Report;
use crate::selection::SelectionArgs;

/// Flatten this last: the help headings that it opens stay open.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files, folders and archives, or - for standard input
    ///
    /// Folders and archives give their files that end in .sgf or .sgfs, compressed or not, and the
    /// archives inside them.
    #[arg(value_name = "INPUT", required = true)]
    pub(crate) paths: Vec<PathBuf>,

    /// Refuse games that break the FF[4] grammar, instead of repairing them
    #[arg(long, help_heading = "Reading")]
    pub(crate) strict: bool,

    /// Read every game in this charset, such as gbk, shift_jis or latin1
    ///
    /// Without it, each game's charset is worked out from its bytes and its CA property.
    #[arg(long, value_name = "NAME", value_parser = charset, help_heading = "Reading")]
    charset: Option<Charset>,

    /// Pass over, with an error, any game larger than this, such as 64K or 1G [default: 256M]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Reading")]
    max_game_size: Option<u64>,

    /// Use this many threads; the output is the same for any number [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = "Reading")]
    jobs: Option<usize>,

    /// Show no progress bar, even if standard error is a terminal
    #[arg(long, help_heading = "Reading")]
    no_progress: bool,

    #[command(flatten)]
    selection: SelectionArgs,
}

impl InputArgs {
    /// Checks the arguments. Gives the scan, and the report that its items should pass through.
    pub(crate) fn open(&self) -> Result<(Scan, Report), Failure> {
        self.open_paths(&self.paths)
    }

    /// As [`open`](Self::open), for a command that makes new files in `folder` as it goes.
    pub(crate) fn open_beside(&self, folder: &Path) -> Result<(Scan, Report), Failure> {
        let existing = std::path::absolute(folder)?;
        if !existing
            .ancestors()
            .find(|path| path.exists())
            .is_some_and(|path| self.covers(path))
        {
            return self.open();
        }
        // Folders are walked lazily, and the walk would come upon the new files. List them first.
        let files = Scan::new(&self.paths).files().map(|file| match file {
            Ok(file) => Ok(file.path().unwrap_or(Path::new("-")).to_owned()),
            Err(error) => Err(Failure::usage(error)),
        });
        self.open_paths(&files.collect::<Result<Vec<_>, _>>()?)
    }

    fn open_paths(&self, paths: &[PathBuf]) -> Result<(Scan, Report), Failure> {
        let selection = self.selection.build()?;
        if paths.iter().filter(|path| is_standard(path)).count() > 1 {
            return Err(Failure::usage("standard input, -, can be read only once"));
        }
        // A mistyped name should stop the command now, and not after hours on the other inputs.
        for path in paths.iter().filter(|path| !is_standard(path)) {
            if let Err(error) = path.metadata()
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
        let mut options = Options::new().recover(!self.strict);
        if let Some(charset) = self.charset {
            options = options.charset(charset);
        }
        if let Some(size) = self.max_game_size {
            options = options.max_game_size(size);
        }
        let scan = Scan::new(paths)
            .options(options)
            .selection(selection)
            .jobs(self.jobs.unwrap_or(0));
        let is_typed = paths.iter().any(|path| is_standard(path)) && io::stdin().is_terminal();
        let (scan, progress) = if self.no_progress || is_typed || !io::stderr().is_terminal() {
            (scan, Progress::default())
        } else {
            Progress::start(scan)
        };
        Ok((scan, Report::new(progress)))
    }

    /// Whether `path` exists, and is one of the inputs or lies in one.
    pub(crate) fn covers(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|path| self.real_paths().any(|input| path.starts_with(input)))
    }

    /// Whether the path is itself an input, or a file of games in an input folder.
    pub(crate) fn reads(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_games = extension == "sgf" || extension == "sgfs";
        let is_input = |path| self.real_paths().any(|input| input == path);
        path.canonicalize().is_ok_and(is_input) || (is_games && self.covers(path))
    }

    fn real_paths(&self) -> impl Iterator<Item = PathBuf> {
        // Standard input may be the file itself, after `< file`.
        let inputs = self.paths.iter().map(|input| {
            if is_standard(input) {
                Path::new("/dev/stdin")
            } else {
                input
            }
        });
        inputs.flat_map(Path::canonicalize)
    }
}

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn charset(name: &str) -> Result<Charset, &'static str> {
    Charset::from_name(name).ok_or(
        "no such charset; try utf-8, gbk, big5, shift_jis, euc-jp, euc-kr, windows-1251 or latin1",
    )
}

fn size(text: &str) -> Result<u64, &'static str> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let shift = match text[digits.len()..].trim().to_lowercase().as_str() {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = digits
        .parse::<u64>()
        .ok()
        .zip(shift)
        .and_then(|(n, shift)| n.checked_mul(1 << shift));
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or("expected a size such as 4096, 64K, 256M or 1G")
}
