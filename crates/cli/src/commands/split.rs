//! `kifu split`.

use std::io;
use std::path::PathBuf;

use kifu::{Arena, Document};
use kifu_db::{Item, NameTemplate, Record, Splitter, encode};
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
  kifu split book.sgf --variations -o problems/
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
    /// Write each branch of a game's root to a file of its own, such as the problems of a book
    ///
    /// It has the root's properties, unless it has its own. A game that does not branch before its first
    /// move is written whole.
    #[arg(long)]
    variations: bool,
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
    let (template, wants_branches) = (args.name, args.variations);
    let template_of_branches = template.clone();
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
            let book = wants_branches.then(|| record.game().edit()).transpose()?;
            let branches = book.map(kifu_go::branches).transpose()?;
            let name = template.as_ref().map(|template| template.name(record));
            Ok((name, branches.filter(|branches| branches.len() > 0)))
        },
        |item| {
            report.note(&item);
            let Item::Game {
                source,
                number,
                output,
                value: (name, branches),
                ..
            } = item
            else {
                return Ok(());
            };
            let Some(branches) = branches else {
                return write(&mut splitter, source, name, output);
            };
            for (branch, place) in branches.zip(1..) {
                match save(branch, source, template_of_branches.as_ref()) {
                    Ok((name, saved)) => write(&mut splitter, source, name, &saved)?,
                    Err(error) => {
                        report.fail();
                        report.say(format_args!(
                            "error: {source}: game {number}, branch {place}: {error}"
                        ));
                    }
                }
            }
            Ok(())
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

/// A branch's name, if there is a template for it, and its bytes.
fn save(
    branch: Result<Document, kifu_go::Error>,
    source: &str,
    template: Option<&NameTemplate>,
) -> Result<(Option<PathBuf>, Vec<u8>), kifu_go::Error> {
    let branch = branch?;
    let name = template.map(|it| it.name(&Record::new(source, branch.to_game().as_game())));
    Ok((name, branch.save()?))
}

fn write(
    splitter: &mut Splitter,
    source: &str,
    name: Option<PathBuf>,
    game: &[u8],
) -> io::Result<()> {
    match name {
        Some(name) => splitter.write_as(&name, game).map(drop),
        None => splitter.write(source, game).map(drop),
    }
}
