//! `kifu events`.

use kifu_db::encode;

use crate::failure::Outcome;
use crate::input::InputArgs;
use crate::output::OutputArgs;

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
    let (scan, mut report) = args.input.open()?;
    let mut output = args.output.open(&args.input, &report)?;
    scan.run(encode::events, |item| report.pass(item, &mut output))?;
    report.finish(output)
}
