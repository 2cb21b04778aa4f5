//! `kifu search`.

use std::convert::Infallible;
use std::io::Write;
use std::path::{Path, PathBuf};

use kifu_db::{Follow, Item, Scan, Search};

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::arguments::path::is_standard;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results};
use crate::overlap;
use crate::report::Report;

/// Find a position or a shape, and show what is played there next
///
/// It needs --pattern, --moves-played or --follow, and no index. It draws the pattern with letters
/// on the most frequent next moves, above a table of them. A hit is the first position of a game in
/// which the pattern's stones hold at one place, if its moves are then the next to be played there.
/// Its next move is the first that is played inside the pattern afterwards. To get the games
/// themselves, give the same flags to list, filter or show.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A pattern, here a corner:
  +-------
  |.......
  |.......
  |.....O.
  |...X...
  |.......

Examples:
  kifu search games.7z --moves-played 'Q16 D4 Q3'
  kifu search games.7z --pattern corner.txt --rank 7d.. -o corner.svg
  kifu search games.7z --pattern corner.txt --moves-played 'B C15' --to-play W
  kifu search games.7z --follow mine.sgf
  kifu search games/ --pattern shape.sgf --no-swap --format json")]
pub(crate) struct Args {
    /// Show where this game leaves the others, and what is played instead
    ///
    /// For the whole board and for each corner, it gives the first move after which no game on the
    /// same size of board has the position. A pattern then only selects games.
    #[arg(long, value_name = "GAME", group = "sought")]
    follow: Option<PathBuf>,
    /// How to write it [default: svg or json if -o ends so, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<SearchFormat>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum SearchFormat {
    Text,
    Svg,
    #[value(alias = "jsonl")]
    Json,
}

const FORMATS: [(FileType, SearchFormat); 3] = [
    (FileType::Text, SearchFormat::Text),
    (FileType::Svg, SearchFormat::Svg),
    (FileType::Json, SearchFormat::Json),
];

pub(crate) fn run(args: Args) -> Outcome {
    if let Some(game) = &args.follow {
        return follow(game, &args);
    }
    let (mut scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let format = args.output.format(args.format, &FORMATS)?;
    let mut search = Search::new(scan.take_pattern().ok_or_else(|| {
        Failure::usage(
            "say what to search for, with --pattern FILE or --moves-played 'Q16 D4', or with \
             --follow GAME",
        )
    })?);
    let Ok(()) = search.run(scan, |item| note(item, &mut job.report));
    match format {
        SearchFormat::Text if job.wants_color() => {
            job.output.write_styled(search.to_ansi().as_bytes())
        }
        SearchFormat::Text => job.output.write_all(search.to_string().as_bytes()),
        SearchFormat::Svg => job.output.write_all(search.to_svg().as_bytes()),
        SearchFormat::Json => job.output.write_all(&search.to_json()),
    }?;
    job.finish()
}

fn follow(game: &Path, args: &Args) -> Outcome {
    let format = args.output.format(args.format, &FORMATS)?;
    if matches!(format, SearchFormat::Svg) {
        return Err(Failure::usage("--follow writes text or JSON, and not SVG"));
    } else if is_standard(game) && args.input.paths.iter().any(|path| is_standard(path)) {
        return Err(Failure::usage("standard input, -, can be read only once"));
    }
    overlap::spare_file("follow", game, args.output.path())?;
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let mut follow = read_followed(game, &args.input, &mut job.report)?;
    let Ok(()) = follow.run(scan, |item| note(item, &mut job.report));
    match format {
        SearchFormat::Json => job.output.write_all(&follow.to_json()),
        _ if job.wants_color() => job.output.write_styled(follow.to_ansi().as_bytes()),
        _ => job.output.write_all(follow.to_string().as_bytes()),
    }?;
    job.finish()
}

/// Reads the one game of a file as an input is read, and reports its repairs.
fn read_followed(path: &Path, input: &InputArgs, report: &mut Report) -> Result<Follow, Failure> {
    let refuse = |cause: String| Failure::usage(format_args!("--follow: {cause}"));
    let (scan, mut game) = (Scan::new([path]).options(input.options()).jobs(1), None);
    scan.run(
        |record, _| Ok(record.game().to_buf()),
        |item| {
            match item {
                Item::Game { value, .. } if game.is_none() => game = Some(value),
                Item::Game { .. } => {
                    return Err(refuse(format!(
                        "{} has more than one game; take one out with `kifu filter` or `kifu split`",
                        path.display()
                    )));
                }
                Item::Error(error) => return Err(refuse(error.to_string())),
                _ => report.note(&item),
            }
            Ok(())
        },
    )?;
    let game = game.ok_or_else(|| refuse(format!("{} has no game", path.display())))?;
    Follow::new(&game.as_game(), input.swaps_colors())
        .map_err(|error| refuse(format!("{}:{error}", path.display())))
}

fn note(item: &Item<'_, ()>, report: &mut Report) -> Result<(), Infallible> {
    report.note(item);
    Ok(())
}
