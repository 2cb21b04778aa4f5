//! `kifu merge`.

use std::io::Write;
use std::process::ExitCode;

use kifu_db::internal::count;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};

/// More warnings of values that were not turned say nothing new.
const WARNINGS_SHOWN: usize = 5;

/// Make one tree of several reviews or games, in which equal moves are one node
///
/// The first game gives the main line, the orientation and the game information, and the others are
/// turned to fit it. Each comment stands once, under the name of its file if several have comments.
/// What a node has no room for, such as a second label on a point, is quoted in its comment.
///
/// A game of another size or setup is left out, with an error.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu merge ann.sgf bo.sgf -o both.sgf
  kifu merge games/ --player sedol --handicap 0 --size 19 -o repertoire.sgf")]
pub(crate) struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::Converted)?;
    let merged = scan.merge(|item| job.report.note(item)).and_then(|merged| {
        let saved = merged.tree.as_ref().map(kifu::Document::save).transpose()?;
        Ok((merged, saved))
    });
    let (merged, saved) = match merged {
        Ok((merged, Some(saved))) => (merged, saved),
        Ok((_, None)) => return give_up(&job, "there is no game to merge"),
        Err(error) => return give_up(&job, &format!("the games cannot be merged: {error}")),
    };
    job.output.write_all(&saved)?;
    job.output.write_all(b"\n")?;
    for warning in merged.warnings.iter().take(WARNINGS_SHOWN) {
        job.report.say(format_args!("warning: {warning}"));
    }
    if merged.turned > 0 {
        job.report.say(format_args!(
            "note: turned {} to fit the first; points that comments name were not turned",
            count(merged.turned, "game")
        ));
    }
    job.finish()
}

/// Ends with no output, which leaves an older file as it was.
fn give_up(job: &Job, cause: &str) -> Outcome {
    job.report.conclude();
    job.report.say(format_args!("error: {cause}"));
    Ok(ExitCode::FAILURE)
}
