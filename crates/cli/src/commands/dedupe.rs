//! `kifu dedupe`.

use std::io::{self, BufWriter, Write};

use kifu_db::dedupe::{Dedupe, Groups, Likeness};
use kifu_output::cannot_write;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};

/// Drop the copies of each game, and keep all their comments, markup and variations
///
/// Records are copies when board size, setup and main line agree, even if one is turned or mirrored.
/// A copy is dropped only for one that has all of its comments, markup and variations; otherwise both
/// stay. Under 100 moves, records that differ in two of players, date and winner are different
/// games, and under 20 they must agree in everything.
///
/// Games are written in their original bytes, once all have been read; until then they wait in a
/// temporary file. A damaged game is written repaired.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu dedupe old.zip new.7z -o unique.sgf
  kifu dedupe games/ --near -o unique.sgf
  kifu dedupe reviews/ --merge -o merged.sgf
  kifu dedupe games/ --moves-only -o training.sgf
  kifu dedupe games/ --report
  kifu dedupe games/ --report --format jsonl -o unique.sgf > copies.jsonl")]
pub(crate) struct Args {
    /// Also join records that differ in length or in a few moves
    ///
    /// The shorter must have 50 moves and be the start of the longer. It may differ in one move for
    /// every 10 more, up to 10. The longer always stays.
    #[arg(long)]
    near: bool,
    /// Keep one record of each game, whatever the others hold: the longest, or else the first
    #[arg(long)]
    moves_only: bool,
    /// Merge the copies of each game into one tree, as `kifu merge` does
    ///
    /// The best record gives the main line. The others add their comments, markup, variations and game
    /// information, and with --near the moves in which they differ.
    #[arg(long, conflicts_with = "moves_only")]
    merge: bool,
    /// List each group of copies, which of them stay, and where they disagree
    ///
    /// The report takes the games' place on standard output. They are written only with -o.
    #[arg(long)]
    report: bool,
    /// How to write the report
    #[arg(long, value_enum, ignore_case = true, default_value_t = ReportFormat::Text, requires = "report")]
    format: ReportFormat,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ReportFormat {
    Text,
    #[value(alias = "json", alias = "ndjson")]
    Jsonl,
}

pub(crate) fn run(args: Args) -> Outcome {
    let results = if args.merge {
        Results::Converted
    } else {
        Results::Games
    };
    let (scan, mut job) = Job::start(&args.input, &args.output, results)?;
    let likeness = if args.near {
        Likeness::Near
    } else {
        Likeness::Exact
    };
    let writes_games = !args.report || args.output.path().is_some();
    let games: &mut dyn Write = if writes_games {
        &mut job.output
    } else {
        &mut io::sink()
    };
    let (summary, groups) = Dedupe::new(likeness)
        .moves_only(args.moves_only)
        .merge(args.merge)
        .groups(args.report)
        .run(scan, games, |item| job.report.note(item))?;
    let progress = job.report.progress().clone();
    let status = job.finish()?;
    if let Some(groups) = groups {
        write_report(groups, args.format).map_err(|error| cannot_write("the report", &error))?;
    }
    progress.say(format_args!("note: {summary}"));
    Ok(status)
}

fn write_report(mut groups: Groups, format: ReportFormat) -> io::Result<()> {
    let stdout = BufWriter::new(io::stdout().lock());
    match format {
        ReportFormat::Text => groups.write_text(stdout),
        ReportFormat::Jsonl => groups.write_json_lines(stdout),
    }
}
