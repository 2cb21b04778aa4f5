//! `kifu names`.

use kifu_db::Names;
use kifu_db::dedupe::Likeness;
use kifu_db::internal::count;

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Outcome;
use crate::job::{Job, Results};

/// List the players, with the spellings that copies of one game show to be the same person
///
/// Each row of the CSV has a name, that person's most frequent spelling, the name's games, and the
/// evidence. Check it, change the second column where you wish, and give it to edit --replace.
///
/// Names that have played each other are never joined, nor is one such as Black or NN.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu names old.zip new/ -o names.csv
  kifu edit new/ --replace PB,PW=names.csv --in-place")]
pub(crate) struct Args {
    /// Also learn from copies that differ in length or in a few moves, as dedupe --near finds them
    #[arg(long)]
    near: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    args.output.require(FileType::Csv)?;
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let likeness = if args.near {
        Likeness::Near
    } else {
        Likeness::Exact
    };
    let names = Names::find(scan, likeness, |item| job.report.note(item))?;
    names.write_csv(&mut job.output)?;
    let progress = job.report.progress().clone();
    let status = job.finish()?;
    let spellings = names.spellings();
    let joined = spellings.iter().filter(|it| it.name != it.person).count();
    progress.say(format_args!(
        "note: {}, with {} to replace",
        count(spellings.len() as u64, "name"),
        count(joined as u64, "spelling")
    ));
    Ok(status)
}
