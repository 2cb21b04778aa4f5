//! `kifu filter`.

use kifu::Arena;
use kifu_db::encode;

use crate::failure::Outcome;
use crate::input::InputArgs;
use crate::output::OutputArgs;

/// Write the selected games as one collection, each in its original bytes
///
/// A damaged game is written repaired and in UTF-8, so that it cannot harm its neighbours.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu filter games.7z --player 'Lee Sedol' -o sedol.sgf
  kifu filter kgs/ --size 19 --handicap 0 --rank 6d.. --moves 100.. -o even.sgf.zst
  kifu filter all.sgf.xz --sample 0.01 --seed 7 -o sample.sgf")]
pub(crate) struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut report) = args.input.open()?;
    let mut output = args.output.open_for_games(&args.input, &report)?;
    scan.run_with(Arena::new, encode::original, |item| {
        report.pass(item, &mut output)
    })?;
    report.finish(output)
}
