//! `kifu filter`.

use std::io::Write;

use kifu::Arena;
use kifu_db::encode;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::arguments::sort::SortArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};
use crate::limit::{check_nodes, hold_nodes};

/// Write the selected games as one collection, each in its original bytes
///
/// A damaged game is written repaired and in UTF-8, so that it cannot harm its neighbours. A CA
/// that names another charset than the game is in is corrected.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu filter games.7z --player 'Lee Sedol' --sort date -o sedol.sgf
  kifu filter kgs/ --size 19 --handicap 0 --rank 6d.. --moves 100.. -o even.sgf.zst
  kifu filter all.sgf.xz --sample 0.01 --seed 7 -o sample.sgf")]
pub(crate) struct Args {
    #[command(flatten)]
    sort: SortArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::Selection)?;
    let order = args.sort.order();
    let holds_nodes = hold_nodes(order.fields());
    scan.run_sorted(
        order,
        Arena::new,
        move |arena, record, output| {
            if holds_nodes {
                check_nodes(record.game())?;
            }
            Ok(encode::original(arena, record, output)?)
        },
        |item| job.report.note(item),
        |game| job.output.write_all(game),
    )?;
    job.finish()
}
