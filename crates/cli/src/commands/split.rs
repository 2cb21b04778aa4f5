//! `kifu split`.

use std::path::PathBuf;

use kifu::Arena;
use kifu_db::{Item, NameTemplate, Splitter, encode};
use kifu_output::{cannot_write, promises_packing};

use crate::arguments::input::InputArgs;
use crate::arguments::output::promise;
use crate::failure::{Failure, Outcome};
use crate::job::start_scan;
use crate::limit::{check_nodes, hold_nodes};
use crate::overlap::leave_out_new_files;
use kifu_db::internal::count;

/// Write each selected game to a file of its own
///
/// A file is named by --name, or else by a serial number and the game's source, such as
/// 00000001-meijin.sgf. It holds what `kifu filter` would write. No file is ever overwritten.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu split collection.sgf -o games/
  kifu split games.7z --where 'EV~Meijin' -o meijin/
  kifu split games.7z --name '{event}/{date}-{black}-{white}.sgf' -o by-event/")]
pub(crate) struct Args {
    /// The folder to write in, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Name the files by fields of `kifu list`, such as '{date}-{black}-{white}.sgf'
    ///
    /// A / makes folders. A missing value is `unknown`, what a name cannot hold becomes _, and a
    /// name that is taken gets -2, -3 and so on.
    #[arg(long, value_name = "TEMPLATE")]
    name: Option<NameTemplate>,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut report) = start_scan(&args.input, None)?;
    let (folder, name) = (&args.output, args.output.display().to_string());
    let is_file_name = promises_packing(folder) || promise(folder).is_some();
    if is_file_name && !name.ends_with(std::path::is_separator) && !folder.exists() {
        return Err(Failure::usage(format_args!(
            "split writes a folder, not a file or an archive; if a folder is meant, write {name}/"
        )));
    }
    let named = |error| cannot_write(&name, &error);
    let mut splitter = Splitter::create(folder).map_err(named)?;
    let template = args.name;
    let depth = template.as_ref().map_or(0, NameTemplate::depth);
    let holds_nodes = hold_nodes(template.iter().flat_map(NameTemplate::fields));
    let scan = leave_out_new_files(scan, folder, depth).map_err(named)?;
    scan.try_run(
        Arena::new,
        move |arena, record, output| {
            if holds_nodes {
                check_nodes(record.game())?;
            }
            encode::original(arena, record, output)?;
            Ok(template.as_ref().map(|template| template.name(record)))
        },
        |item| {
            report.note(&item);
            match item {
                Item::Game {
                    source,
                    output,
                    value,
                    ..
                } => match value {
                    Some(name) => splitter.write_as(&name, output).map(drop),
                    None => splitter.write(source, output).map(drop),
                },
                _ => Ok(()),
            }
        },
    )
    .map_err(named)?;
    if splitter.names_taken() > 0 {
        let names = count(splitter.names_taken(), "name");
        report.say(format_args!(
            "warning: {name} already held {names}, so later numbers were used"
        ));
    }
    Ok(report.conclude())
}
