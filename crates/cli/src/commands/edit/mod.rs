//! `kifu edit`.

mod replace;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use kifu_db::edit::{Editor, Edits, Notice};
use kifu_go::Turn;
use kifu_output::{Output, printable};

use self::replace::TableFile;
use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results, start_scan};
use crate::overlap::{is_same, spare_file};
use crate::report::Report;
use kifu_db::internal::{count, grouped};

/// Change properties, mend faults, or cut or turn games, and leave every other byte as it is
///
/// The selection flags choose the games that change; the others are kept. With no change asked,
/// each damaged game gets the smallest change that repairs it.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu edit game.sgf --set 'PB=Lee Sedol' --in-place
  kifu edit games/ --replace PB,PW=names.csv --in-place --dry-run
  kifu edit games.zip --remove C --turn polite -o clean/
  kifu edit game.sgf --from 40 --to 60 --swap-colors -o fight.sgf
  kifu edit games/ --fix --in-place    # make them valid FF[4]
  kifu edit games/ --in-place          # repair the damaged files, and touch no other")]
pub(crate) struct Args {
    /// Set a property where it stands, or else in the root
    #[arg(long, value_name = "NAME=TEXT")]
    set: Vec<String>,
    /// Remove properties from every node, such as C,LZ
    #[arg(long, value_name = "NAMES")]
    remove: Vec<String>,
    /// Replace whole values by a table of old and new, such as PB,PW=names.csv
    ///
    /// The table has no heading, and any further columns are notes. It is in UTF-8 or UTF-16, with
    /// commas, semicolons or tabs.
    #[arg(long, value_name = "NAMES=FILE")]
    replace: Vec<String>,
    /// Mend what breaks FF[4]'s rules, as fmt --fix does
    ///
    /// What cannot be mended is kept in a comment. --dry-run lists each change.
    #[arg(long)]
    fix: bool,
    /// Turn the board clockwise by 90, 180 or 270; or mirror; or polite
    ///
    /// polite puts the first move in the top right. Give it again for one turn after another.
    #[arg(long, value_name = "HOW")]
    turn: Vec<Turn>,
    /// Start from the position after this move, as setup stones, and keep the tree that follows
    #[arg(long, value_name = "N")]
    from: Option<u32>,
    /// End the main line after this move
    #[arg(long, value_name = "N")]
    to: Option<u32>,
    /// Swap the colours of the stones, the players, the result and all else but the words of comments
    ///
    /// The komi changes its sign. Only Black can have a handicap, so HA is removed.
    #[arg(long, alias = "swap-colours")]
    swap_colors: bool,
    /// Rewrite the files that change, each atomically
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Print the files and their changes, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Write to this file, or if it is a folder or ends in /, keep the inputs' folders and names there
    #[arg(short, long, value_name = "FILE|DIR/")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

const NOTICES_SHOWN: u64 = 20;

pub(crate) fn run(args: Args) -> Outcome {
    let (edits, tables) = args.edits()?;
    let is_folder = |path: &&Path| path.to_string_lossy().ends_with(is_separator) || path.is_dir();
    let folder = args.output.as_deref().filter(is_folder);
    let file = OutputArgs::new(args.output.clone().filter(|_| folder.is_none()));
    for table in &tables {
        spare_file("replace", &table.path, file.path())?;
    }
    let is_in_place = args.in_place
        || matches!((&args.input.paths[..], file.path()), ([input], Some(file))
            if input.is_file() && is_same(input, file));
    let mut printer = Printer::default();
    if !is_in_place && !args.dry_run && folder.is_none() {
        let (scan, mut job) = Job::start(&args.input, &file, Results::AllGames)?;
        let tell = |notice: Notice<'_>| printer.print(notice, &mut job.report, &mut io::sink());
        let totals = Editor::new(scan, edits).to_stream(&mut job.output, tell)?;
        printer.conclude(&job.report);
        replace::conclude(&tables, totals.replaced, false, &job.report);
        return job.finish();
    }

    let (scan, mut report) = start_scan(&args.input, None)?;
    let progress = report.progress().clone();
    let mut changes = Output::open(None)?.share_terminal(move |write| progress.aside(write));
    let editor = Editor::new(scan, edits).dry(args.dry_run);
    let tell = |notice: Notice<'_>| printer.print(notice, &mut report, &mut changes);
    let totals = match folder {
        Some(folder) => {
            let tables = tables.iter().map(|table| table.path.as_path());
            let others: Vec<_> = tables.chain(args.input.pattern_file()).collect();
            editor.to_folder(folder, &others, tell)
        }
        None if is_in_place => editor.in_place(tell),
        None => editor.list_changes(tell),
    }?;
    changes.finish()?;
    printer.conclude(&report);
    let status = report.conclude();
    replace::conclude(&tables, totals.replaced, args.dry_run, &report);
    if io::stderr().is_terminal() {
        let verb = if args.dry_run {
            "would change"
        } else {
            "changed"
        };
        let (games, files) = (count(totals.games, "game"), count(totals.sources, "file"));
        report.say(format_args!("note: {verb} {games} in {files}"));
    }
    Ok(if printer.unwritten > 0 {
        ExitCode::from(2)
    } else {
        status
    })
}

impl Args {
    fn edits(&self) -> Result<(Edits, Vec<TableFile>), Failure> {
        let wrong = |flag| move |error| Failure::usage(format_args!("--{flag}: {error}"));
        let (mut edits, mut tables) = (Edits::default().fix(self.fix), Vec::new());
        for argument in &self.replace {
            let (names, path) = halves("replace", argument, "PB,PW=names.csv")?;
            let file = TableFile::read(path.trim())?;
            edits = (edits.replace(names, file.table.clone())).map_err(wrong("replace"))?;
            tables.push(file);
        }
        for names in &self.remove {
            edits = edits.remove(names).map_err(wrong("remove"))?;
        }
        for argument in &self.set {
            let (name, text) = halves("set", argument, "PB=Ann")?;
            edits = edits.set(name, text).map_err(wrong("set"))?;
        }
        let (from, to) = (self.from.unwrap_or(0), self.to.unwrap_or(u32::MAX));
        if to < from {
            return Err(Failure::usage(format_args!(
                "--to {to} comes before --from {from}; both count from the game's first move"
            )));
        }
        if self.from.or(self.to).is_some() {
            edits = edits.cut(from..to);
        }
        let edits = edits.swap_colors(self.swap_colors);
        Ok((self.turn.iter().copied().fold(edits, Edits::turn), tables))
    }
}

fn halves<'a>(flag: &str, argument: &'a str, example: &str) -> Result<(&'a str, &'a str), Failure> {
    argument.split_once('=').ok_or_else(|| {
        Failure::usage(format_args!(
            "--{flag}: expected an =, as in {example}, not '{argument}'"
        ))
    })
}

/// Prints the first few notices of each kind, and counts them all.
#[derive(Default)]
struct Printer {
    warnings: u64,
    refused: u64,
    unwritten: u64,
}

impl Printer {
    fn print(
        &mut self,
        notice: Notice<'_>,
        report: &mut Report,
        changes: &mut dyn Write,
    ) -> io::Result<()> {
        let is_shown = |number: &mut u64| {
            *number += 1;
            *number <= NOTICES_SHOWN
        };
        match notice {
            Notice::Item(item) => report.note(item),
            Notice::Change { source, game, text } => {
                let line = format!("{}: game {game}: {}\n", printable(source), printable(text));
                changes.write_all(line.as_bytes())?;
            }
            Notice::Warning(text) if is_shown(&mut self.warnings) => {
                report.say(format_args!("warning: {text}"));
            }
            Notice::Unwritten(error) if is_shown(&mut self.unwritten) => {
                report.say(format_args!("error: {error}"));
            }
            Notice::Refused { source, refusal } if is_shown(&mut self.refused) => {
                report.refuse(source, refusal);
            }
            _ => {}
        }
        Ok(())
    }

    fn conclude(&self, report: &Report) {
        if self.warnings > NOTICES_SHOWN {
            report.say(format_args!(
                "warning: {} warnings in all",
                grouped(self.warnings)
            ));
        }
        if self.unwritten.max(self.refused) > NOTICES_SHOWN {
            report.say(format_args!(
                "error: {} files were not written",
                grouped(self.unwritten + self.refused)
            ));
        }
    }
}
