//! `kifu search`.

use std::convert::Infallible;
use std::io::Write;

use kifu_db::Search;

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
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
    let (mut scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let format = args.output.format(args.format, &FORMATS)?;
    let mut search = Search::new(scan.take_pattern().ok_or_else(|| {
        Failure::usage("say what to search for, with --pattern FILE or --moves-played 'Q16 D4'")
    })?);
    let Ok(()) = search.run(scan, |item| {
        job.report.note(item);
        Ok::<_, Infallible>(())
    });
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
