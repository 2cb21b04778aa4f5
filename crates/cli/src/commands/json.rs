//! `kifu json`.

use kifu::Arena;
use kifu_db::encode;

use crate::failure::Outcome;
use crate::input::InputArgs;
use crate::output::OutputArgs;

/// Write each game's tree as one line of JSON
///
/// A line is {"source", "game", "nodes"}. The nodes are in file order, and each is
/// {"parent": null or an index, "properties": {"B": ["pd"]}}. Every value is decoded as text.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu json games.zip -o games.jsonl.gz
  kifu json game.sgf | jq '.nodes[0].properties'")]
pub(crate) struct Args {
    /// Write {"properties", "children"} instead; many JSON readers refuse a game so deep
    #[arg(long)]
    nested: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut report) = args.input.open()?;
    let mut output = args.output.open(&args.input, &report)?;
    let work = if args.nested {
        encode::nested_json
    } else {
        encode::json
    };
    scan.run_with(Arena::new, work, |item| report.pass(item, &mut output))?;
    report.finish(output)
}
