//! `kifu stats`.

mod wins;

use std::convert::Infallible;
use std::io::{self, Write};

use indicatif::DecimalBytes;
use kifu_db::{Distribution, Stats, Tally};
use kifu_output::printable;
use unicode_width::UnicodeWidthStr;

use self::wins::MOST_ROWS;
use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Outcome;
use crate::job::{Job, Results};
use kifu_db::internal::grouped;

/// Sum up a database: games, years, sizes, results, lengths, time controls, charsets, repairs and players
///
/// It reads every event of every game, in bounded memory. With --player, it also gives that
/// player's wins and losses: by colour, on time, by year and by opponent.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu stats games.tar.gz
  kifu stats games/ --player 'Cho Chikun' --since 1980
  xz -dc games.sgf.xz | kifu stats --json -")]
pub(crate) struct Args {
    /// Write one JSON object instead of charts [default: if -o ends in .json]
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// The heading of each distribution, by its name.
const HEADINGS: [(&str, &str); 9] = [
    ("years", "Years"),
    ("sizes", "Board sizes"),
    ("results", "Results"),
    ("lengths", "Moves in a game"),
    ("time_controls", "Time controls"),
    ("charsets", "Charsets"),
    ("repairs", "Repairs"),
    ("errors", "Could not be read"),
    ("players", "Most frequent players"),
];
const BAR_WIDTH: u128 = 30;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let formats = [(FileType::Text, false), (FileType::Json, true)];
    let is_json = args.output.format(args.json.then_some(true), &formats)?;
    let name = args.input.selection.player();
    let mut stats = name.map_or_else(Stats::new, Stats::of_player);
    let Ok(()) = scan.spill(true).run(Tally::read, |item| {
        stats.add(&item);
        job.report.note(&item);
        Ok::<_, Infallible>(())
    });
    job.output.write_all(&if is_json {
        stats.to_json()
    } else {
        charts(&stats)?
    })?;
    if let Some((name, wins)) = name.zip(stats.wins()).filter(|_| !is_json) {
        wins::write_table(name, wins, &mut job.output)?;
    }
    job.finish()
}

fn charts(stats: &Stats) -> io::Result<Vec<u8>> {
    let mut totals = vec![
        ("Games", grouped(stats.games())),
        ("Nodes", grouped(stats.nodes())),
        ("Moves", grouped(stats.moves())),
        ("Size", DecimalBytes(stats.bytes()).to_string()),
    ];
    if stats.passed_over() > 0 {
        totals.push(("Files passed over", grouped(stats.passed_over())));
    }
    let mut distributions = stats.distributions();
    distributions.retain(is_worth_a_chart);
    let charts: Vec<_> = distributions
        .iter()
        .map(|distribution| (distribution, fitted(distribution)))
        .collect();
    let rows = charts.iter().flat_map(|(_, rows)| rows);
    let labels = rows
        .clone()
        .map(|(label, _)| label.width() + 2)
        .chain(totals.iter().map(|(label, _)| label.len()));
    let numbers = rows
        .map(|(_, count)| grouped(*count).len())
        .chain(totals.iter().map(|(_, total)| total.len()));
    let (label_width, number_width) = (labels.max().unwrap_or(0), numbers.max().unwrap_or(0));

    let mut text = Vec::new();
    for (label, total) in totals {
        writeln!(text, "{label:label_width$}  {total:>number_width$}")?;
    }
    for (distribution, rows) in charts {
        let heading = HEADINGS
            .iter()
            .find(|(name, _)| *name == distribution.name());
        let heading = heading.map_or(distribution.name(), |(_, heading)| heading);
        let caveat = if distribution.is_exact() {
            ""
        } else {
            " (at least this many games)"
        };
        writeln!(text, "\n{heading}{caveat}")?;
        let most = rows.iter().map(|&(_, count)| count).max().unwrap_or(0);
        for (label, count) in rows {
            let padding = label_width - 2 - label.width();
            let line = format!(
                "  {label}{:padding$}  {:>number_width$}  {}",
                "",
                grouped(count),
                bar(count, most)
            );
            writeln!(text, "{}", line.trim_end())?;
        }
    }
    Ok(text)
}

/// Problems and old games have no time control at all.
fn is_worth_a_chart(distribution: &Distribution) -> bool {
    match distribution.rows() {
        [] => false,
        [(only, _)] => (distribution.name(), &**only) != ("time_controls", "unknown"),
        _ => true,
    }
}

/// The rows to draw: few enough, and safe for a terminal.
fn fitted(distribution: &Distribution) -> Vec<(String, u64)> {
    let rows = distribution.rows().iter();
    let mut rows: Vec<_> = rows
        .map(|(label, count)| (printable(label).into_owned(), *count))
        .collect();
    if distribution.name() == "years" {
        let mut spans = [1, 5, 10, 25, 100]
            .into_iter()
            .map(|span| by_span(&rows, span));
        return spans
            .find(|rows| rows.len() <= MOST_ROWS)
            .unwrap_or_else(|| by_span(&rows, 1000));
    }
    if rows.len() > MOST_ROWS {
        let rest = rows.drain(MOST_ROWS - 1..).map(|(_, count)| count).sum();
        rows.push(("others".into(), rest));
    }
    rows
}

/// Sums the rows of each `span` years.
fn by_span(years: &[(String, u64)], span: u32) -> Vec<(String, u64)> {
    let label = |year: &str| match year.parse::<u32>() {
        Ok(year) if span > 1 => format!("{}-{}", year / span * span, year / span * span + span - 1),
        _ => year.to_owned(),
    };
    let spans = years.chunk_by(|a, b| label(&a.0) == label(&b.0));
    spans
        .map(|span| (label(&span[0].0), span.iter().map(|(_, count)| count).sum()))
        .collect()
}

/// Any count above zero shows.
fn bar(count: u64, most: u64) -> String {
    let eighths = (u128::from(count) * BAR_WIDTH * 8).div_ceil(most.max(1).into()) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
