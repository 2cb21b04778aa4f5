//! `kifu show`.

use crate::failure::{Failure, Outcome};
use crate::input::InputArgs;

/// Draw the board at a move
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (_scan, _report) = args.input.open()?;
    Err(Failure::usage("`kifu show` is not written yet"))
}
