//! `kifu show`.

use kifu::GameBuf;
use kifu_db::{Item, Scan};
use kifu_go::{Diagram, ErrorKind};
use kifu_output::printable;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results};
use crate::limit::check_nodes;
use crate::report::Report;

/// Draw the board at a move, as text or SVG
///
/// It shows the first selected game, at the end of its main line. To pick a member of an archive,
/// use --where 'source~NAME'.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu show game.sgf --move 50
  kifu show collection.sgf --game 12 --numbers 20 -o board.svg
  kifu show games.7z --player 'Lee Sedol' --since 2016-03-13")]
pub(crate) struct Args {
    /// The game with this number in its file, from 1, as `kifu list` gives it
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// The position after this move; 0 is the start [default: the last]
    #[arg(short, long, value_name = "N")]
    r#move: Option<u32>,
    /// How to draw it [default: svg if -o ends in .svg, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// In SVG, number only the last N moves; 0 for none [default: all]
    #[arg(long, value_name = "N")]
    numbers: Option<u32>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
}

/// Extensions under which text or SVG would be a nasty surprise.
const OTHER_FORMATS: [&str; 7] = ["bmp", "eps", "gif", "jpeg", "jpg", "pdf", "png"];

pub(crate) fn run(args: Args) -> Outcome {
    let advice = "use .svg, and convert that";
    let format = match args.format {
        Some(format) => format,
        None if args.output.extension(&OTHER_FORMATS, advice)? == "svg" => Format::Svg,
        None => Format::Text,
    };
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let Some((source, game)) = find(scan, args.game, &mut job.report) else {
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
    let diagram = match args.r#move {
        Some(number) => Diagram::at_move(&game, number),
        None => Diagram::at_end(&game),
    };
    let diagram = match diagram {
        Ok(diagram) => diagram.number_last(args.numbers.unwrap_or(u32::MAX)),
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

    let picture = match format {
        Format::Svg => diagram.svg().to_string(),
        Format::Text if job.wants_color() => format!("{}\n{}", printable(&name), diagram.ansi()),
        Format::Text => format!("{}\n{}", printable(&name), diagram.text()),
    };
    job.output.write_styled(picture.as_bytes())?;
    job.finish()
}

/// Reads up to the wanted game, and reports its repairs and any errors on the way.
fn find(scan: Scan, number: Option<u64>, report: &mut Report) -> Option<(String, GameBuf)> {
    let is_wanted = move |game: u64| number.is_none_or(|number| number == game);
    let flow = scan.run(
        move |record, _| Ok(is_wanted(record.game().number()).then(|| record.game().to_buf())),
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
