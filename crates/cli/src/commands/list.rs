//! `kifu list`.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use kifu_db::{Field, Format, Item, Repairs, RowEncoder, RowWriter};

use crate::failure::{Failure, Outcome};
use crate::input::InputArgs;
use crate::output::OutputArgs;

/// Write one row a game, as a table, CSV, JSON Lines or Parquet
///
/// It reads no further into a game than the fields need. A value that is absent or cannot be
/// understood is null, never a guess.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Fields:
  source, game, offset      Where the game is: its file, its number there, its first byte
  black, white              The players
  black_rank, white_rank    12k, 5d, 9p
  event, rules              As written
  date                      YYYY-MM-DD, YYYY-MM or YYYY, as far as it is certain
  result, winner            B+R, W+T, B+F, W+2.5, B+, Draw, Void; B or W
  komi, handicap            Points; stones
  size, width, height       The board; size is null if it is not square
  moves, nodes              Moves of the main line, with passes; all nodes
  position                  The final board: rows of . X and O, joined by /
  fingerprint               Equal for the games that `kifu dedupe` takes as the same
  KM, PC, ...               An upper-case name gives that property as written

Examples:
  kifu list games.7z --player sedol --since 2015 -o sedol.csv
  kifu list kgs/ --fields black,white,result,PC --limit 20
  kifu list *.tar.gz -o games.parquet")]
pub(crate) struct Args {
    /// The columns, with commas between
    ///
    /// [default: source, game, date, black, black_rank, white, white_rank, result, komi, handicap,
    /// size, moves]
    #[arg(short, long, value_name = "FIELDS", value_delimiter = ',')]
    fields: Vec<Field>,
    /// How to write the rows [default: by the extension of -o, or else table]
    #[arg(long, value_parser = PossibleValuesParser::new(FORMATS).try_map(|name| name.parse::<Format>()))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

const FORMATS: [&str; 4] = ["table", "csv", "jsonl", "parquet"];

/// Extensions under which an aligned table would be a nasty surprise.
const OTHER_FORMATS: [&str; 8] = [
    "arrow", "db", "feather", "sgf", "sqlite", "tsv", "xls", "xlsx",
];

fn format_of(path: &Path) -> Result<Format, Failure> {
    let extension = path.extension().unwrap_or_default();
    match OTHER_FORMATS
        .iter()
        .find(|other| extension.eq_ignore_ascii_case(other))
    {
        Some(other) => Err(Failure::usage(format_args!(
            "list does not write .{other}; use .csv, .jsonl or .parquet, or give --format"
        ))),
        None => Ok(Format::of_path(path).unwrap_or(Format::Table)),
    }
}

pub(crate) fn run(args: Args) -> Outcome {
    let format = match (args.format, args.output.path()) {
        (Some(format), _) => format,
        (None, Some(path)) => format_of(path)?,
        (None, None) => Format::Table,
    };
    let fields = if args.fields.is_empty() {
        Field::defaults()
    } else {
        args.fields
    };
    let (scan, mut report) = args.input.open()?;
    let output = args.output.open(&args.input, &report)?;
    if format == Format::Parquet && output.is_terminal() {
        return Err(Failure::usage(
            "Parquet is not for a terminal; add -o games.parquet",
        ));
    }
    let encoder = RowEncoder::new(format, fields);
    let columns = output.columns().unwrap_or(usize::MAX);
    let mut writer = RowWriter::new(&encoder, output)?.fit(columns);
    scan.repairs(Repairs::Met).run(
        move |record, row| {
            encoder.encode(record, row);
            Ok(())
        },
        |item| {
            report.note(&item);
            match item {
                Item::Game { output: row, .. } => writer.write_row(row),
                _ => Ok(()),
            }
        },
    )?;
    report.finish(writer.finish()?)
}
