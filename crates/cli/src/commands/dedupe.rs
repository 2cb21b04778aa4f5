//! `kifu dedupe`.

use crate::failure::{Failure, Outcome};
use crate::input::InputArgs;

/// Write the first copy of each game
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (_scan, _report) = args.input.open()?;
    Err(Failure::usage("`kifu dedupe` is not written yet"))
}
