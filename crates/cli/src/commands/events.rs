//! `kifu events`.

use kifu_db::encode::Dump;

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Outcome;
use crate::job::{Job, Results};

/// Show the events that the parser gives, with their offsets
///
/// A line that begins with # names each game. The other lines hold a byte offset, the depth, the
/// event and any text, with tabs between.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  echo '(;PB[Ann];B[pd])' | kifu events -")]
pub(crate) struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    args.output.require(FileType::Text)?;
    job.dump(scan, Dump::Events)
}
