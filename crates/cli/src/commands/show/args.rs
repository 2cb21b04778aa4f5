//! The arguments of `show`.

use std::num::NonZeroU32;
use std::ops::Bound::{self, Included};

use kifu_db::ParseError;
use kifu_db::internal::parse_range;

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Failure;

/// Draw a position, a game's figures or a worksheet of problems, as text, SVG or a printable page
///
/// It shows the first selected game, at the end of its main line or where --pattern first matches.
/// A problem is shown at its question.
/// To pick a member of an archive, use --where 'source~NAME'.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu show game.sgf --move 50
  kifu show game.sgf --move 51..100 -o figure.svg
  kifu show game.sgf --figures 50 -o game.html
  kifu show problems.zip --problems --crop -o worksheet.html
  kifu show collection.sgf --game 12 --numbers 20 -o board.svg
  kifu show games.7z --player 'Lee Sedol' --since 2016-03-13")]
pub(crate) struct Args {
    /// The game with this number in its file, from 1, as `kifu list` gives it
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) game: Option<u64>,
    /// The position after move N, where 0 is the start; or a figure of the moves 51..100 [default: the last]
    ///
    /// A figure numbers every move and takes no stone off, as in a book. Notes such as "43 at 33"
    /// give the moves for which it has no room.
    #[arg(short, long, value_name = "N|RANGE", value_parser = moves)]
    pub(super) r#move: Option<Moves>,
    /// Draw the game as figures of N moves each, with its comments and variations [default for HTML: as FG says, or 50]
    #[arg(long, value_name = "N", value_parser = moves_in_figure)]
    pub(super) figures: Option<NonZeroU32>,
    /// Leave the variations off a sheet
    #[arg(long)]
    pub(super) no_variations: bool,
    /// Make a worksheet of all the selected games, or of a book's branches, with the solutions at its end
    #[arg(long, conflicts_with_all = ["move", "figures", "numbers", "no_variations"])]
    pub(super) problems: bool,
    /// Draw only the part of the board that has stones
    #[arg(long)]
    pub(super) crop: bool,
    /// How to draw it [default: as -o ends in .svg or .html, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PictureFormat>,
    /// In the SVG of a position, number only the last N moves; 0 for none [default: all]
    #[arg(long, value_name = "N")]
    pub(super) numbers: Option<u32>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) input: InputArgs,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Moves {
    After(u32),
    Range((Bound<u32>, Bound<u32>)),
}

fn moves(text: &str) -> Result<Moves, ParseError> {
    if let Ok(number) = text.parse() {
        return Ok(Moves::After(number));
    }
    Ok(match parse_range(text, "51..100")? {
        (Included(number), _) if text.trim().chars().all(char::is_numeric) => Moves::After(number),
        range => Moves::Range(range),
    })
}

fn moves_in_figure(text: &str) -> Result<NonZeroU32, &'static str> {
    (text.trim().parse()).map_err(|_| "expected the number of moves in a figure, such as 50")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum PictureFormat {
    Text,
    Svg,
    Html,
}

const FORMATS: [(FileType, PictureFormat); 3] = [
    (FileType::Text, PictureFormat::Text),
    (FileType::Svg, PictureFormat::Svg),
    (FileType::Html, PictureFormat::Html),
];

impl Args {
    /// The format, once it is known to suit the other flags.
    pub(super) fn format(&self) -> Result<PictureFormat, Failure> {
        let format = self.output.format(self.format, &FORMATS)?;
        if format == PictureFormat::Svg && self.figures.is_some() {
            return Err(Failure::usage(
                "an SVG image holds one figure; use -o game.html, or --move 1..50 without --figures",
            ));
        }
        if format == PictureFormat::Svg && self.problems {
            return Err(Failure::usage(
                "an SVG image holds one problem; use -o worksheet.html, or leave out --problems",
            ));
        }
        let has_figures = self.figures.is_some() || matches!(self.r#move, Some(Moves::Range(_)));
        if has_figures && self.numbers.is_some() {
            return Err(Failure::usage(
                "--numbers is for a position; a figure numbers all its moves",
            ));
        }
        Ok(format)
    }
}
