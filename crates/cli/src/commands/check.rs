//! `kifu check`.

use crate::failure::{Failure, Outcome};
use crate::input::InputArgs;

/// Show every fault, with an excerpt
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (_scan, _report) = args.input.open()?;
    Err(Failure::usage("`kifu check` is not written yet"))
}
