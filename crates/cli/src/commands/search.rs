//! `kifu search`.

use std::convert::Infallible;
use std::io::Write;

use kifu_db::Search;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results};

/// Find a position or a shape, and show what is played there next
///
/// It needs --pattern or --moves-played, and no index. It draws the pattern with letters on the most
/// frequent next moves, above a table of them. A hit is the first position of a game in which the
/// pattern holds at one place, and its next move is the first that is played inside the pattern
/// afterwards. To get the games themselves, give the same flag to list, filter or show.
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
  kifu search games/ --pattern shape.sgf --no-swap --format json")]
pub(crate) struct Args {
    /// How to write it [default: svg or json if -o ends so, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    #[value(alias = "jsonl")]
    Json,
}

/// Extensions under which any of the formats would be a nasty surprise.
const OTHER_FORMATS: [&str; 9] = [
    "csv", "gif", "jpeg", "jpg", "parquet", "pdf", "png", "sgf", "xlsx",
];

pub(crate) fn run(args: Args) -> Outcome {
    let advice = "use .svg, .json or .txt, or `kifu filter` for the games";
    let format = match args.format {
        Some(format) => format,
        None => match args.output.extension(&OTHER_FORMATS, advice)?.as_str() {
            "svg" => Format::Svg,
            "json" | "jsonl" => Format::Json,
            _ => Format::Text,
        },
    };
    let (mut scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let mut search = Search::new(scan.take_pattern().ok_or_else(|| {
        Failure::usage("say what to search for, with --pattern FILE or --moves-played 'Q16 D4'")
    })?);
    let Ok(()) = search.run(scan, |item| {
        job.report.note(item);
        Ok::<_, Infallible>(())
    });
    match format {
        Format::Text if job.wants_color() => job.output.write_styled(search.to_ansi().as_bytes()),
        Format::Text => job.output.write_all(search.to_string().as_bytes()),
        Format::Svg => job.output.write_all(search.to_svg().as_bytes()),
        Format::Json => job.output.write_all(&search.to_json()),
    }?;
    job.finish()
}
