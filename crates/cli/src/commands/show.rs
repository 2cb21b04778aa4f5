//! `kifu show`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::ops::Bound::{self, Included, Unbounded};

use kifu::{Game, GameBuf};
use kifu_db::internal::parse_range;
use kifu_db::{Item, ParseError, Scan};
use kifu_go::{Diagram, ErrorKind, Sheet};
use kifu_output::{Output, printable};

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results};
use crate::limit::check_nodes;
use crate::report::Report;

/// Draw a position or a game's figures, as text, SVG or a printable page
///
/// It shows the first selected game, at the end of its main line or where --pattern first matches.
/// To pick a member of an archive, use --where 'source~NAME'.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu show game.sgf --move 50
  kifu show game.sgf --move 51..100 -o figure.svg
  kifu show game.sgf --figures 50 -o game.html
  kifu show collection.sgf --game 12 --numbers 20 -o board.svg
  kifu show games.7z --player 'Lee Sedol' --since 2016-03-13")]
pub(crate) struct Args {
    /// The game with this number in its file, from 1, as `kifu list` gives it
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// The position after move N, where 0 is the start; or a figure of the moves 51..100 [default: the last]
    ///
    /// A figure numbers every move and takes no stone off, as in a book. Notes such as "43 at 33"
    /// give the moves for which it has no room.
    #[arg(short, long, value_name = "N|RANGE", value_parser = moves)]
    r#move: Option<Moves>,
    /// Draw the game as figures of N moves each, with its comments [default for HTML: 50]
    #[arg(long, value_name = "N", value_parser = moves_in_figure)]
    figures: Option<NonZeroU32>,
    /// How to draw it [default: as -o ends in .svg or .html, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PictureFormat>,
    /// In the SVG of a position, number only the last N moves; 0 for none [default: all]
    #[arg(long, value_name = "N")]
    numbers: Option<u32>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug)]
enum Moves {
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
enum PictureFormat {
    Text,
    Svg,
    Html,
}

const MOVES_IN_FIGURE: NonZeroU32 = NonZeroU32::new(50).unwrap();

const FORMATS: [(FileType, PictureFormat); 3] = [
    (FileType::Text, PictureFormat::Text),
    (FileType::Svg, PictureFormat::Svg),
    (FileType::Html, PictureFormat::Html),
];

impl Args {
    /// The format, once it is known to suit the other flags.
    fn format(&self) -> Result<PictureFormat, Failure> {
        let format = self.output.format(self.format, &FORMATS)?;
        if format == PictureFormat::Svg && self.figures.is_some() {
            return Err(Failure::usage(
                "an SVG image holds one figure; use -o game.html, or --move 1..50 without --figures",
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

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let format = args.format()?;
    let Some((source, (game, matched_at))) = find(scan, args.game, &mut job.report) else {
        job.report.say(match args.game {
            Some(number) => format!(
                "error: no selected game is number {number} of its file; `kifu list` has the numbers"
            ),
            None => "error: there is no game to show".to_owned(),
        });
        job.report.fail();
        return Ok(job.report.conclude());
    };

    let game = game.as_game();
    let name = format!("{source}, game {}", game.number());
    if let Err(error) = check_nodes(&game) {
        job.report.say(format_args!("error: {name}: {error}"));
        job.report.fail();
        return Ok(job.report.conclude());
    }
    let picture = match Picture::new(&game, &args, format, matched_at) {
        Ok(picture) => picture,
        Err(error) if error.kind() == ErrorKind::NoSuchMove => {
            return Err(Failure::usage(format_args!("{name}: {error}")));
        }
        Err(error) => {
            job.report
                .say(format_args!("error: {name}: {error} [{}]", error.code()));
            job.report.fail();
            return Ok(job.report.conclude());
        }
    };
    let drawn = picture.drawn(format, job.wants_color());
    let mut output = BufWriter::new(Styled(&mut job.output));
    if format == PictureFormat::Text {
        writeln!(output, "{}", printable(&name))?;
    }
    write!(output, "{drawn}")?;
    output.flush()?;
    drop(output);
    job.finish()
}

enum Picture<'a> {
    Diagram(Box<Diagram>),
    Sheet(Box<Sheet<'a>>),
}

impl<'a> Picture<'a> {
    fn new(
        game: &Game<'a>,
        args: &Args,
        format: PictureFormat,
        matched_at: Option<u32>,
    ) -> Result<Self, kifu_go::Error> {
        let moves = args.r#move.or(matched_at.map(Moves::After));
        if args.figures.is_some() || format == PictureFormat::Html {
            let (moves, usual) = match moves {
                Some(Moves::Range(range)) => (range, NonZeroU32::MAX),
                Some(Moves::After(last)) => ((Unbounded, Included(last)), MOVES_IN_FIGURE),
                None => ((Unbounded, Unbounded), MOVES_IN_FIGURE),
            };
            let sheet = Sheet::new(game, moves, args.figures.unwrap_or(usual))?;
            return Ok(Self::Sheet(Box::new(sheet)));
        }
        let diagram = match moves {
            Some(Moves::Range(range)) => Diagram::figure(game, range),
            Some(Moves::After(number)) => Diagram::at_move(game, number),
            None => Diagram::at_end(game),
        }?;
        let numbers = args.numbers.unwrap_or(u32::MAX);
        Ok(Self::Diagram(Box::new(diagram.number_last(numbers))))
    }

    fn drawn(&self, format: PictureFormat, wants_color: bool) -> Box<dyn Display + '_> {
        match (self, format) {
            (Self::Diagram(diagram), PictureFormat::Text) if wants_color => {
                Box::new(diagram.ansi())
            }
            (Self::Diagram(diagram), PictureFormat::Text) => Box::new(diagram.text()),
            (Self::Diagram(diagram), _) => Box::new(diagram.svg()),
            (Self::Sheet(sheet), PictureFormat::Text) if wants_color => Box::new(sheet.ansi()),
            (Self::Sheet(sheet), PictureFormat::Text) => Box::new(sheet.text()),
            (Self::Sheet(sheet), _) => Box::new(sheet.html()),
        }
    }
}

/// An output that lets colours through. A picture holds no other control character.
struct Styled<'a>(&'a mut Output);

impl Write for Styled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_styled(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A game, and the move at which the pattern first matched in it.
type Found = (GameBuf, Option<u32>);

/// Reads up to the wanted game, and reports its repairs and any errors on the way.
fn find(scan: Scan, number: Option<u64>, report: &mut Report) -> Option<(String, Found)> {
    let is_wanted = move |game: u64| number.is_none_or(|number| number == game);
    let flow = scan.run(
        move |record, _| {
            let found = || (record.game().to_buf(), record.matched_at());
            Ok(is_wanted(record.game().number()).then(found))
        },
        |item| {
            if !matches!(&item, Item::Repair { repair, .. } if !is_wanted(repair.game())) {
                report.note(&item);
            }
            match item {
                Item::Game {
                    source,
                    value: Some(game),
                    ..
                } => Err(Box::new((source.to_owned(), game))),
                _ => Ok(()),
            }
        },
    );
    // A scan stops at the first `Err`, which here carries the game.
    flow.err().map(|found| *found)
}
