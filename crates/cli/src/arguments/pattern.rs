//! The flags that choose games by a position.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use kifu_go::{Pattern, Size};

use super::path::is_standard;
use crate::failure::Failure;

/// Far more than any one game with its comments, and little enough to refuse an archive at once.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct PatternArgs {
    /// The main line reaches the position or shape in this file: a diagram, or SGF
    ///
    /// It is tried under the eight symmetries and with the colours swapped. In a diagram, X is
    /// black, O is white, . is empty, ? is anything, x is not white, o is not black, and | - + are
    /// the board's edges. What `kifu show` or an engine prints, and a diagram from Sensei's Library,
    /// work as they are. Of SGF it takes the last position, within VW if there is one.
    #[arg(long, value_name = "FILE", group = "position")]
    pattern: Option<PathBuf>,

    /// The main line reaches the whole board that these moves give, such as 'Q16 D4 Q3'
    ///
    /// The order of the game's moves does not matter. Black starts, unless B or W stands before a
    /// move. The board is 19 by 19, unless --size gives another.
    #[arg(long, value_name = "MOVES", group = "position")]
    moves_played: Option<String>,

    /// Find the position only with its colours as they are given
    #[arg(long, requires = "position")]
    no_swap: bool,

    /// A pipe can be read only once.
    #[arg(skip)]
    built: OnceCell<Pattern>,
}

impl PatternArgs {
    /// `size` is that of the board for a list of moves.
    pub(crate) fn build(&self, size: Size) -> Result<Option<Pattern>, Failure> {
        if let Some(pattern) = self.built.get() {
            return Ok(Some(pattern.clone()));
        }
        let pattern = match (&self.pattern, &self.moves_played) {
            (Some(path), _) => read(path)?,
            (None, Some(moves)) => Pattern::after_moves(moves, size).map_err(|error| {
                Failure::usage(format_args!("--moves-played: {}", error.message()))
            })?,
            (None, None) => return Ok(None),
        };
        let pattern = pattern.swap_colors(!self.no_swap);
        Ok(Some(self.built.get_or_init(|| pattern).clone()))
    }

    /// The file that the pattern is read from, unless that is standard input.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.pattern.as_deref().filter(|path| !is_standard(path))
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.pattern.is_some() && self.file().is_none()
    }
}

fn read(path: &Path) -> Result<Pattern, Failure> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Failure::usage(format_args!("--pattern: {}: {cause}", path.display()))
    };
    let source: Box<dyn Read> = if is_standard(path) {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| refuse(&error))?)
    };
    let mut bytes = Vec::new();
    let length = source.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    if length.map_err(|error| refuse(&error))? as u64 > LARGEST_FILE {
        return Err(refuse(&"a pattern's file may have up to 16 MB"));
    }
    Pattern::parse(&bytes)
        .map_err(|error| Failure::usage(format_args!("{}:{error}", path.display())))
}
