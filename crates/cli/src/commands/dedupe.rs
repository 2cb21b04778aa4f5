//! `kifu dedupe`.

use std::io::{self, BufWriter, IsTerminal, Write};

use kifu::Arena;
use kifu_db::dedupe::{Describer, Groups, Seen};
use kifu_db::{Item, encode};
use kifu_go::Fingerprinter;
use kifu_output::cannot_write;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};
use crate::limit::check_nodes;
use crate::numbers::{count, grouped};

/// Write the first copy of each game, in its original bytes
///
/// Games are the same when board size, setup and main line agree, even if one is turned or mirrored.
/// Records of under 20 moves must agree in the rest of their content too. A damaged game is written
/// repaired and in UTF-8.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu dedupe old.zip new.7z -o unique.sgf
  kifu dedupe games/ --report
  kifu dedupe games/ --report --format jsonl -o unique.sgf > copies.jsonl")]
pub(crate) struct Args {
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
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::Games)?;
    let writes_games = !args.report || args.output.path().is_some();
    let describer = args.report.then(Describer::new);
    let (mut seen, mut groups) = (Seen::new(), args.report.then(Groups::new).transpose()?);
    let (mut games, mut copies) = (0, 0);

    // A game's output is its SGF and then its description.
    scan.try_run(
        || (Arena::new(), Fingerprinter::new()),
        move |(arena, fingerprinter), record, bytes| {
            check_nodes(record.game())?;
            let start = bytes.len();
            if writes_games {
                encode::original(arena, record, bytes)?;
            }
            let sgf_length = bytes.len() - start;
            if let Some(describer) = &describer {
                describer.describe(record, bytes);
            }
            Ok((fingerprinter.fingerprint(record.game())?, sgf_length))
        },
        |item| {
            job.report.note(&item);
            let Item::Game {
                output: bytes,
                value: (fingerprint, sgf_length),
                ..
            } = item
            else {
                return Ok(());
            };
            let (sgf, description) = bytes.split_at(sgf_length);
            let is_first = match &mut groups {
                Some(groups) => groups.insert(fingerprint, description)?,
                None => seen.insert(fingerprint),
            };
            games += 1;
            copies += u64::from(!is_first);
            if is_first {
                job.output.write_all(sgf)
            } else {
                Ok(())
            }
        },
    )?;

    if io::stderr().is_terminal() {
        job.report.say(format_args!(
            "note: {} different among {}",
            grouped(games - copies),
            count(games, "game")
        ));
    }
    let status = job.finish()?;
    if let Some(groups) = groups {
        let stdout = BufWriter::new(io::stdout().lock());
        let written = match args.format {
            Format::Text => groups.write_text(stdout),
            Format::Jsonl => groups.write_json_lines(stdout),
        };
        written.map_err(|error| cannot_write("the report", &error))?;
    }
    Ok(status)
}
