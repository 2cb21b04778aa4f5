//! `kifu check`.

mod counts;
mod excerpt;
mod print;
mod repeats;

use std::collections::BTreeSet;
use std::io::{self, Write};

use kifu_db::internal::unpack;
use kifu_db::{Item, Repairs};
use kifu_go::{Checker, Diagnostic, Rules, Severity};
use kifu_output::Output;

use self::counts::Counts;
use self::print::{FaultFormat, Printed, Printer};
use self::repeats::Repeats;
use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Outcome;
use crate::job::{Job, Results};
use kifu_db::internal::count;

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
    /// How to write the faults [default: jsonl if -o ends in .json or .jsonl, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FaultFormat>,
    /// Judge suicide and superko by these rules, whatever each game's RU says
    ///
    /// japanese, korean, chinese, aga, nz, ing, tromp-taylor, or a KataGo rule string. Without this
    /// flag or RU, suicide is illegal and there is no superko.
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// Pass over the faults with these codes, with commas between
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = known_code)]
    ignore: Vec<&'static str>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// Nothing, as a script gives for an empty list, is no mistake.
fn known_code(text: &str) -> Result<&'static str, String> {
    let wanted = text.trim().to_lowercase().replace(['_', ' '], "-");
    let mut codes = BTreeSet::from_iter(kifu_go::internal::codes());
    codes.extend(kifu_input::Error::codes());
    let codes = Vec::from_iter(codes);
    let mut known = codes.iter().copied().chain([""]);
    known
        .find(|code| *code == wanted)
        .ok_or_else(|| format!("no such code; the codes are {}", codes.join(", ")))
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let formats = [
        (FileType::Text, FaultFormat::Text),
        (FileType::Json, FaultFormat::Jsonl),
    ];
    let format = args.output.format(args.format, &formats)?;
    let printer = Printer::new(format, job.wants_color(), args.ignore);
    let (rules, for_games) = (args.rules, printer.clone());
    let mut listing = Listing {
        format,
        counts: Counts::default(),
        repeats: Repeats::default(),
    };

    scan.repairs(Repairs::None).spill(true).run_with(
        move || rules.map_or_else(Checker::new, Checker::with_rules),
        move |checker, record, printed| {
            for fault in checker.diagnose(record.game()) {
                for_games.print(record.source(), &fault, Some(record.game()), printed);
            }
            Ok(())
        },
        |item| {
            if let Item::Game { .. } | Item::PassedOver(_) | Item::RankedInDan = item {
                job.report.note(&item);
            }
            if let Item::Game { output, .. } = item {
                listing.counts.add_game(!output.is_empty());
                return listing.add(output, &mut job.output);
            }
            let mut printed = Vec::new();
            let (source, faults) = faults_of(&item);
            for fault in faults {
                printer.print(source, &fault, None, &mut printed);
            }
            listing.add(&printed, &mut job.output)
        },
    )?;

    job.report.progress().finish();
    listing.finish(&mut job.output)?;
    if listing.counts.total(Severity::Error) > 0 {
        job.report.fail();
    }
    job.finish()
}

/// The source and the faults of an item that is no game.
fn faults_of<'a>(item: &'a Item<'_, ()>) -> (&'a str, Vec<Diagnostic>) {
    match item {
        Item::Repair { source, repair, .. } => (source, vec![repair.into()]),
        Item::Error(error) => (error.name(), vec![error.into()]),
        Item::Converted {
            source,
            number,
            warnings,
            ..
        } => {
            let fault = |warning| Diagnostic::of_record(*number, warning);
            (source, warnings.iter().map(fault).collect())
        }
        _ => ("", Vec::new()),
    }
}

/// Writes the faults that the threads have printed, and counts them.
struct Listing {
    format: FaultFormat,
    counts: Counts,
    repeats: Repeats,
}

impl Listing {
    fn add(&mut self, printed: &[u8], output: &mut Output) -> io::Result<()> {
        for fault in unpack::<Printed<'_>>(printed) {
            self.counts.add(fault.code, fault.severity, fault.number);
            if self.format != FaultFormat::Text {
                output.write_all(fault.text.as_bytes())?;
            } else if self
                .repeats
                .admit(fault.code, fault.severity, fault.message)
            {
                output.write_styled(fault.text.as_bytes())?;
            }
        }
        Ok(())
    }

    fn finish(&self, output: &mut Output) -> io::Result<()> {
        if self.repeats.hidden() > 0 {
            let hidden = count(self.repeats.hidden(), "more fault");
            writeln!(
                output,
                "{hidden} like those above; `--format short` lists each.\n"
            )?;
        }
        match self.format {
            FaultFormat::Jsonl => Ok(()),
            _ => self.counts.write(output),
        }
    }
}
