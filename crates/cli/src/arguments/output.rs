//! The argument that says where results go, and the format that its name promises.

use std::path::{Path, PathBuf};

use super::path::is_standard;
use crate::failure::Failure;

/// What the ending of a file's name promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileType {
    Text,
    Sgf,
    Json,
    Csv,
    Parquet,
    Svg,
    Html,
    /// No command writes it.
    Other,
}

/// Each type's endings, with the usual one first, and the way to get such a file.
#[rustfmt::skip]
const ENDINGS: [(FileType, &[&str], &str); 10] = [
    (FileType::Text, &["txt"], ""),
    (FileType::Sgf, &["sgf", "sgfs"], "`kifu filter` writes the games as SGF"),
    (FileType::Json, &["json", "jsonl", "ndjson"], "`kifu json` and `kifu list` write the games as JSON"),
    (FileType::Csv, &["csv"], "`kifu list` writes a table of the games"),
    (FileType::Parquet, &["parquet"], "`kifu list` writes a table of the games"),
    (FileType::Svg, &["svg"], "`kifu show` draws a game"),
    (FileType::Html, &["html", "htm"], "`kifu show` draws a game"),
    (
        FileType::Other,
        &["bmp", "doc", "docx", "eps", "gif", "jpeg", "jpg", "pdf", "png", "ps", "tex", "tif", "tiff", "webp"],
        "for another kind of picture, convert an SVG or print a page of `kifu show`",
    ),
    (
        FileType::Other,
        &["arrow", "db", "duckdb", "feather", "h5", "npy", "npz", "ods", "pkl", "sqlite", "tsv", "xls", "xlsx", "xml", "yaml", "yml"],
        "for another kind of table, convert the CSV or Parquet of `kifu list`",
    ),
    (FileType::Other, &["gib", "ngf", "pgn", "ugf", "ugi"], "kifu writes games as SGF or JSON"),
];

#[derive(Debug, clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, compressed if its name ends in .gz or .zst
    ///
    /// The file appears only when it is complete, so a failure or an interruption leaves an older
    /// file as it was. For fmt, filter, dedupe and merge it may be one of the inputs.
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

    /// The format to write: the one that a flag has `given`, or the one that the file's name
    /// promises, or else the first of those that the command has.
    ///
    /// # Errors
    ///
    /// No flag was given, and the name promises a format that the command does not have.
    pub(crate) fn format<F: Copy>(
        &self,
        given: Option<F>,
        formats: &[(FileType, F)],
    ) -> Result<F, Failure> {
        let (None, Some((ending, promised, advice))) = (given, self.path().and_then(promise))
        else {
            return Ok(given.unwrap_or(formats[0].1));
        };
        if let Some(&(_, format)) = formats.iter().find(|(written, _)| *written == promised) {
            return Ok(format);
        }
        let endings = formats.iter().filter_map(|(written, _)| {
            let (_, endings, _) = ENDINGS.iter().find(|(listed, ..)| listed == written)?;
            Some(format!(".{}", endings[0]))
        });
        let mut endings = endings.collect::<Vec<_>>().join(", ");
        if let Some(last) = endings.rfind(',') {
            endings.replace_range(last..=last, " or");
        }
        Err(Failure::usage(format_args!(
            "this command does not write .{ending}; use {endings} ({advice})"
        )))
    }

    /// As [`format`](Self::format), for a command that has only one.
    pub(crate) fn require(&self, written: FileType) -> Result<(), Failure> {
        self.format(None, &[(written, ())])
    }
}

/// A name's ending and its entry in [`ENDINGS`]. `.txt` promises nothing, since it suits any text.
pub(crate) fn promise(path: &Path) -> Option<(String, FileType, &'static str)> {
    let ending = kifu_output::format_extension(path)?;
    let is_named = |endings: &[&str]| endings.contains(&ending.as_str());
    let (promised, _, advice) = ENDINGS.into_iter().find(|entry| is_named(entry.1))?;
    (promised != FileType::Text).then_some((ending, promised, advice))
}
