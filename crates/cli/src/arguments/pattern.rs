//! The flags that choose games by a position.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use kifu::Color;
use kifu_go::{Pattern, Size};

use super::path::is_standard;
use crate::failure::Failure;

/// Far more than any one game with its comments, and little enough to refuse an archive at once.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("position").multiple(true))]
#[command(group = clap::ArgGroup::new("sought").multiple(true))]
pub(crate) struct PatternArgs {
    /// The main line reaches the position or shape in this file: a diagram, or SGF
    ///
    /// It is tried under the eight symmetries and with the colours swapped. In a diagram, X is
    /// black, O is white, . is empty, ? is anything, x is not white, o is not black, | - + are the
    /// board's edges, and 1 to 9 and 0 are the next moves inside it. What `kifu show` or an engine
    /// prints, and a diagram from Sensei's Library, work as they are. Of SGF it takes the last
    /// position, within VW if there is one. A value with a line break is the diagram itself.
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, groups = ["position", "sought"])]
    pattern: Option<PathBuf>,

    /// The main line reaches the whole board that these moves give, such as 'Q16 D4 Q3'
    ///
    /// The order of the game's moves does not matter. Black starts, unless B or W stands before a
    /// move. The board is 19 by 19, unless --size gives another.
    ///
    /// With --pattern, they are the next moves inside the pattern, in this order, with the
    /// coordinates that `kifu search` prints for it.
    #[arg(long, value_name = "MOVES", groups = ["position", "sought"])]
    moves_played: Option<String>,

    /// Find the position after the pattern's moves, in whatever order a game reached it
    #[arg(long, requires = "position")]
    any_order: bool,

    /// The next move inside the pattern is B's or W's, in the pattern's colours
    #[arg(long, value_name = "COLOUR", value_parser = color, requires = "position")]
    to_play: Option<Color>,

    /// Find the position only with its colours as they are given
    #[arg(long, requires = "sought")]
    pub(super) no_swap: bool,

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
        let pattern = match (&self.pattern, self.moves_played.as_deref()) {
            (Some(value), moves) => (read(value)?.named_on(size)).followed_by(moves.unwrap_or("")),
            (None, Some(moves)) => Pattern::after_moves(moves, size),
            (None, None) => return Ok(None),
        };
        let mut pattern = pattern
            .map_err(|error| Failure::usage(format_args!("--moves-played: {}", error.message())))?;
        if self.any_order {
            pattern = pattern.any_order();
        }
        let pattern = pattern.to_play(self.to_play).swap_colors(!self.no_swap);
        Ok(Some(self.built.get_or_init(|| pattern).clone()))
    }

    /// The file that the pattern is read from, unless that is standard input or there is none.
    pub(crate) fn file(&self) -> Option<&Path> {
        let is_file = |value: &&Path| !is_standard(value) && as_diagram(value).is_none();
        self.pattern.as_deref().filter(is_file)
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.pattern.as_deref().is_some_and(is_standard)
    }
}

fn color(name: &str) -> Result<Color, &'static str> {
    match name.trim().to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err("expected B or W"),
    }
}

fn as_diagram(value: &Path) -> Option<&str> {
    value.to_str().filter(|text| text.contains('\n'))
}

fn read(value: &Path) -> Result<Pattern, Failure> {
    let (name, pattern) = match as_diagram(value) {
        Some(text) => (Path::new("--pattern"), text.parse()),
        None => (value, Pattern::parse(&read_file(value)?)),
    };
    pattern.map_err(|error| Failure::usage(format_args!("{}:{error}", name.display())))
}

fn read_file(path: &Path) -> Result<Vec<u8>, Failure> {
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
    Ok(bytes)
}
