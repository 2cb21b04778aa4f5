//! `kifu split`.

use std::path::PathBuf;

use kifu::Arena;
use kifu_db::{Item, Splitter, encode};

use crate::failure::Outcome;
use crate::input::InputArgs;
use crate::output::named;
use crate::report::count;

/// Write each selected game to a file of its own
///
/// A file is named by a serial number and the game's source, such as 00000001-meijin.sgf, and
/// holds what `kifu filter` would write. No file is ever overwritten.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu split collection.sgf -o games/
  kifu split games.7z --where 'EV~Meijin' -o meijin/")]
pub(crate) struct Args {
    /// The folder to write in, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut report) = args.input.open_beside(&args.output)?;
    let name = args.output.display().to_string();
    let mut splitter = Splitter::create(args.output).map_err(|error| named(&error, &name))?;
    scan.run_with(Arena::new, encode::original, |item| {
        report.note(&item);
        match item {
            Item::Game { source, output, .. } => splitter.write(source, output).map(drop),
            _ => Ok(()),
        }
    })
    .map_err(|error| named(&error, &name))?;
    if splitter.names_taken() > 0 {
        let names = count(splitter.names_taken(), "name");
        report.say(format_args!(
            "warning: {name} already held {names}, so later numbers were used"
        ));
    }
    Ok(report.conclude())
}
