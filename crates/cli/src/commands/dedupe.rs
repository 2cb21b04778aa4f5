//! `kifu dedupe`.

use std::io::{self, BufWriter, IsTerminal, Write};

use kifu::Arena;
use kifu_db::dedupe::{Describer, Groups, Likeness, Longest, Seen, Signature};
use kifu_db::{Item, Scan, encode};
use kifu_output::cannot_write;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};
use crate::limit::check_nodes;
use crate::numbers::{count, grouped};
use crate::report::Report;

/// Write the first copy of each game, in its original bytes
///
/// Games are the same when board size, setup and main line agree, even if one is turned or mirrored.
/// Records of under 20 moves must agree in the rest of their content too. A damaged game is written
/// repaired and in UTF-8.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu dedupe old.zip new.7z -o unique.sgf
  kifu dedupe games/ --near -o unique.sgf
  kifu dedupe games/ --report
  kifu dedupe games/ --report --format jsonl -o unique.sgf > copies.jsonl")]
pub(crate) struct Args {
    /// Also join records that differ in length or in a few moves, and keep the longest
    ///
    /// The shorter must have 50 moves and be the start of the longer. It may differ in one move for
    /// every 10 more, up to 10. Nothing is written until everything has been read; the games wait in
    /// a temporary file.
    #[arg(long)]
    near: bool,
    /// List each group of copies, and where they disagree on players, komi or result
    ///
    /// The report takes the games' place on standard output. They are written only with -o.
    #[arg(long)]
    report: bool,
    /// How to write the report
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text, requires = "report")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    #[value(alias = "json", alias = "ndjson")]
    Jsonl,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, job) = Job::start(&args.input, &args.output, Results::Games)?;
    if args.near {
        keep_longest(&args, scan, job)
    } else {
        keep_first(&args, scan, job)
    }
}

fn keep_first(args: &Args, scan: Scan, mut job: Job) -> Outcome {
    let (mut seen, mut groups) = (Seen::new(), args.report.then(Groups::new).transpose()?);
    let mut copies = 0;
    read(
        args,
        scan,
        &mut job.report,
        |signature, sgf, description| {
            let is_first = match &mut groups {
                Some(groups) => groups.insert(signature.fingerprint(), description)?,
                None => seen.insert(signature.fingerprint()),
            };
            copies += u64::from(!is_first);
            job.output.write_all(if is_first { sgf } else { b"" })
        },
    )?;
    let status = finish(job, copies)?;
    if let Some(groups) = groups {
        write_report(|stdout| match args.format {
            Format::Text => groups.write_text(stdout),
            Format::Jsonl => groups.write_json_lines(stdout),
        })?;
    }
    Ok(status)
}

fn keep_longest(args: &Args, scan: Scan, mut job: Job) -> Outcome {
    let mut longest = Longest::new()?;
    read(
        args,
        scan,
        &mut job.report,
        |signature, sgf, description| longest.insert(signature, sgf, description),
    )?;
    let groups = longest.write_games(&mut job.output)?;
    let status = finish(job, groups.copies())?;
    if args.report {
        write_report(|stdout| match args.format {
            Format::Text => groups.write_text(stdout),
            Format::Jsonl => groups.write_json_lines(stdout),
        })?;
    }
    Ok(status)
}

/// Shows `visit` each game's signature, SGF and description. What is not to be written is empty.
fn read(
    args: &Args,
    scan: Scan,
    report: &mut Report,
    mut visit: impl FnMut(&Signature, &[u8], &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let likeness = if args.near {
        Likeness::Near
    } else {
        Likeness::Exact
    };
    let writes_games = !args.report || args.output.path().is_some();
    let describer = args.report.then(|| Describer::of(likeness));
    scan.try_run(
        Arena::new,
        move |arena, record, bytes| {
            check_nodes(record.game())?;
            let start = bytes.len();
            if writes_games {
                encode::original(arena, record, bytes)?;
            }
            let sgf_length = bytes.len() - start;
            if let Some(describer) = &describer {
                describer.describe(record, bytes);
            }
            Ok((Signature::read(record, likeness)?, sgf_length))
        },
        |item| {
            report.note(&item);
            let Item::Game {
                output,
                value: (signature, sgf_length),
                ..
            } = item
            else {
                return Ok(());
            };
            let (sgf, description) = output.split_at(sgf_length);
            visit(&signature, sgf, description)
        },
    )
}

fn finish(job: Job, copies: u64) -> Outcome {
    if io::stderr().is_terminal() {
        let games = job.report.games();
        job.report.say(format_args!(
            "note: {} different among {}",
            grouped(games - copies),
            count(games, "game")
        ));
    }
    job.finish()
}

fn write_report(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write(&mut BufWriter::new(io::stdout().lock()))
        .map_err(|error| cannot_write("the report", &error))
}
