//! `kifu json`.

use kifu_db::encode::Dump;

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Outcome;
use crate::job::{Job, Results};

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
    let (scan, job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    args.output.require(FileType::Json)?;
    job.dump(
        scan,
        if args.nested {
            Dump::NestedJson
        } else {
            Dump::Json
        },
    )
}
