//! `kifu check`.

mod excerpt;
mod fault;
mod print;

use std::collections::BTreeMap;
use std::io::{self, Write};

use kifu_db::{Item, Record, Repairs};
use kifu_go::{Checker, Rules, Severity};

use self::fault::Fault;
use self::print::{Format, Printer};
use crate::failure::Outcome;
use crate::input::InputArgs;
use crate::output::OutputArgs;
use crate::report::{Report, count, grouped};

/// Show every fault of grammar, of FF[4]'s rules and of Go's, and count them by code
///
/// Moves are checked in every variation. Unknown properties pass, as do the moves of other games.
/// The exit status is 1 if there is an error, and 0 if there are only warnings.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu check game.sgf
  kifu check fox.7z --format counts
  kifu check fox.7z --ignore repeated-property,damaged-text --format short
  kifu check selfplay/ --rules tromp-taylor --format jsonl -o faults.jsonl")]
pub(crate) struct Args {
    /// How to write the faults
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Judge suicide and superko by these rules, whatever each game's RU says
    ///
    /// japanese, korean, chinese, aga, nz, ing, tromp-taylor, or a KataGo rule string. Without this
    /// flag or RU, suicide is illegal and there is no superko.
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// Pass over the faults with these codes, with commas between
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    ignore: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// The number of faults of each code.
type Counts = BTreeMap<(&'static str, Severity), u64>;

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut report) = args.input.open()?;
    let mut output = args.output.open(&args.input, &report)?;
    let printer = Printer::new(args.format, output.wants_color(), args.ignore);
    let (rules, for_games) = (args.rules, printer.clone());
    let (mut games, mut faulty, mut counts) = (0, 0, Counts::new());

    scan.repairs(Repairs::None).run_with(
        move || rules.map_or_else(Checker::new, Checker::with_rules),
        move |checker, record, text| Ok(check_game(checker, record, &for_games, text)),
        |item| {
            let fault = match &item {
                Item::Repair { source, repair, .. } => Fault::of_repair(source, repair),
                Item::Error(error) => Fault::of_error(error),
                Item::Game {
                    output: text,
                    value: found,
                    ..
                } => {
                    report.note(&item);
                    games += 1;
                    faulty += u64::from(!found.is_empty());
                    for (&code, number) in found {
                        *counts.entry(code).or_default() += number;
                    }
                    return if text.is_empty() {
                        Ok(())
                    } else {
                        output.write_styled(text)
                    };
                }
                _ => {
                    report.note(&item);
                    return Ok(());
                }
            };
            let mut text = Vec::new();
            printer.print(&fault, None, &mut counts, &mut text);
            output.write_styled(&text)
        },
    )?;

    if args.format != Format::Jsonl {
        report.progress().finish();
        write_counts(&counts, games, faulty, &mut output)?;
        if output.is_terminal() && args.format != Format::Counts {
            hint_at_floods(&counts, &report);
        }
    }
    if counts
        .keys()
        .any(|&(_, severity)| severity == Severity::Error)
    {
        report.fail();
    }
    report.finish(output)
}

/// Appends a game's faults to `text`, in the order of the input.
fn check_game(
    checker: &mut Checker,
    record: &Record<'_>,
    printer: &Printer,
    text: &mut Vec<u8>,
) -> Counts {
    let (source, game) = (record.source(), record.game());
    let findings = checker.check(game);
    let repairs = game
        .repairs()
        .map(|repair| Fault::of_repair(source, &repair));
    let mut faults: Vec<Fault<'_>> = repairs.collect();
    faults.extend(
        findings
            .iter()
            .map(|finding| Fault::of_finding(source, game, finding)),
    );
    faults.sort_by_key(|fault| fault.span.start);

    let mut counts = Counts::new();
    for fault in &faults {
        printer.print(fault, Some(game), &mut counts, text);
    }
    for (kind, omitted) in findings
        .omitted()
        .filter(|(kind, _)| !printer.ignores(kind.code()))
    {
        *counts.entry((kind.code(), kind.severity())).or_default() += omitted;
        printer.print_omitted(record, kind, omitted, text);
    }
    counts
}

/// A server's habit is a fault in each of its games, and buries the faults that matter.
fn hint_at_floods(counts: &Counts, report: &Report) {
    const FLOOD: u64 = 100;
    let floods = counts.iter().filter(|&(_, &number)| number >= FLOOD);
    let codes: Vec<_> = floods.map(|((code, _), _)| *code).collect();
    if !codes.is_empty() && codes.len() < counts.len() {
        report.say(format_args!(
            "note: to see only the rarer faults, add --ignore {}",
            codes.join(",")
        ));
    }
}

fn write_counts(
    counts: &Counts,
    games: u64,
    faulty: u64,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut rows: Vec<_> = counts.iter().collect();
    rows.sort_by_key(|&(&(_, severity), &number)| std::cmp::Reverse((severity, number)));
    let width = rows
        .iter()
        .map(|(_, number)| grouped(**number).len())
        .max()
        .unwrap_or(0);
    for ((code, severity), number) in rows {
        writeln!(output, "{:>width$}  {severity:7}  {code}", grouped(*number))?;
    }
    let games = count(games, "game");
    if counts.is_empty() {
        return writeln!(output, "Checked {games}: no faults.");
    }
    let total = |wanted| {
        counts
            .iter()
            .filter(|((_, severity), _)| *severity == wanted)
            .map(|(_, number)| number)
            .sum()
    };
    let (errors, warnings) = (
        count(total(Severity::Error), "error"),
        count(total(Severity::Warning), "warning"),
    );
    writeln!(
        output,
        "Checked {games}, {} with faults: {errors}, {warnings}.",
        grouped(faulty)
    )
}
