//! `kifu list`.

use std::io;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use kifu_db::{Field, Format, MoveEncoder, MoveField, ParseError, Repairs, RowEncoder, RowWriter};

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::arguments::sort::SortArgs;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results};
use crate::limit::{check_nodes, hold_nodes};

/// Write one row a game or a move, as a table, CSV, JSON Lines or Parquet
///
/// It reads no further into a game than the fields need. A value that is absent or cannot be
/// understood is null, never a guess.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Fields:
  source, game, offset      Where the game is: its file, its number there, its first byte
  black, white              The players
  black_rank, white_rank    12k, 5d, 9p
  black_strength,           The rank as a number: 0 for 30k, 29 for 1k, 30 for 1d, 39 for 1p
  white_strength
  event, rules              As written
  ranked                    true or false
  ruleset                   japanese, chinese, korean, aga, new-zealand, ing, tromp-taylor
  date, year                YYYY-MM-DD, YYYY-MM or YYYY, as far as it is certain; YYYY
  result, winner            B+R, W+T, B+F, W+2.5, B+, Draw, Void; B or W
  komi, handicap            Points; stones
  size, width, height       The board; size is null if it is not square
  main_time, overtime       Seconds; byo-yomi, canadian, fischer or simple
  periods, period_time      Periods or Canadian stones; seconds of a period, increment or move
  moves, nodes              Moves of the main line, with passes; all nodes
  comments, variations      Nodes with a comment; side branches
  position                  The final board: rows of . X and O, joined by /
  fingerprint               Equal for the games that `kifu dedupe` takes as the same
  matched_at                The moves played when --pattern first held
  KM, PC, ...               An upper-case name gives that property as written

Fields with --per-move:
  move, color               Its number from 1, also called move_number; B or W
  point, row, column        Q16 or pass; from 0 at the top left, and -1 for a pass
  captures, comment         Stones taken; the comment of its node
  time_left, time_used      Seconds
  winrate, score, visits    The file's evaluation before the move: Black's chance, Black's lead
  winrate_loss              How much the mover's chance fell by the move
  BL, N, ...                That property of the move's node, unless it is game information

Examples:
  kifu list games.7z --player sedol --since 2015 -o sedol.csv
  kifu list kgs/ --fields black,white,result,PC --limit 20
  kifu list kgs/ --sort -moves --limit 10
  kifu list ogs.jsonl.gz --per-move --fields black_rank,move,time_used -o moves.parquet
  kifu list *.tar.gz -o games.parquet")]
pub(crate) struct Args {
    /// The columns, with commas between
    ///
    /// [default: source, game, date, black, black_rank, white, white_rank, result, komi, handicap,
    /// size, moves]
    #[arg(short, long, value_name = "FIELDS", value_delimiter = ',')]
    fields: Vec<String>,
    /// Write a row for each move of the main line
    ///
    /// A game's fields are repeated. --sort and --limit still go by games. The default fields are
    /// source, game, move, color, point, captures, time_used, winrate.
    #[arg(long)]
    per_move: bool,
    /// How to write the rows [default: by the extension of -o, or else table]
    #[arg(long, value_parser = format(), ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    sort: SortArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn format() -> impl TypedValueParser<Value = Format> {
    let [table, csv, jsonl, parquet] = ["table", "csv", "jsonl", "parquet"].map(PossibleValue::new);
    let names = [table, csv, jsonl.aliases(["json", "ndjson"]), parquet];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

const FORMATS: [(FileType, Format); 4] = [
    (FileType::Text, Format::Table),
    (FileType::Csv, Format::Csv),
    (FileType::Json, Format::JsonLines),
    (FileType::Parquet, Format::Parquet),
];

/// What a row stands for.
enum Encoder {
    Games(RowEncoder),
    Moves(MoveEncoder),
}

/// The columns that were asked for, or else the default ones.
enum Fields {
    Games(Vec<Field>),
    Moves(Vec<MoveField>),
}

impl Fields {
    fn new(args: &Args) -> Result<Self, Failure> {
        Ok(match (args.per_move, &args.fields[..]) {
            (false, []) => Self::Games(Field::defaults()),
            (false, names) => Self::Games(parse(names)?),
            (true, []) => Self::Moves(MoveField::defaults()),
            (true, names) => Self::Moves(parse(names)?),
        })
    }

    fn of_game(&self) -> Vec<&Field> {
        match self {
            Self::Games(fields) => fields.iter().collect(),
            Self::Moves(fields) => fields.iter().filter_map(MoveField::of_game).collect(),
        }
    }

    fn encoder(self, format: Format) -> Encoder {
        match self {
            Self::Games(fields) => Encoder::Games(RowEncoder::new(format, fields)),
            Self::Moves(fields) => Encoder::Moves(MoveEncoder::new(format, fields)),
        }
    }
}

fn parse<F: FromStr<Err = ParseError>>(names: &[String]) -> Result<Vec<F>, Failure> {
    let fields: Result<_, _> = names.iter().map(|name| name.parse()).collect();
    fields.map_err(|error| Failure::usage(format_args!("--fields: {error}")))
}

pub(crate) fn run(args: Args) -> Outcome {
    let fields = Fields::new(&args)?;
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let format = args.output.format(args.format, &FORMATS)?;
    if format == Format::Parquet && job.output.is_terminal() {
        return Err(Failure::usage(
            "Parquet is not for a terminal; add -o games.parquet",
        ));
    }
    let order = args.sort.order();
    let holds_nodes = hold_nodes(fields.of_game().into_iter().chain(order.fields()));
    let encoder = fields.encoder(format);
    let terminal =
        terminal_size::terminal_size_of(io::stdout()).filter(|_| job.output.is_terminal());
    let columns = terminal.map_or(usize::MAX, |(width, _)| width.0.into());
    let writer = match &encoder {
        Encoder::Games(encoder) => RowWriter::new(encoder, &mut job.output)?,
        Encoder::Moves(encoder) => RowWriter::per_move(encoder, &mut job.output)?,
    };
    let mut writer = writer.fit(columns).threads_of(&scan);
    scan.repairs(Repairs::Met).run_sorted(
        order,
        || (),
        move |(), record, row| {
            if holds_nodes {
                check_nodes(record.game())?;
            }
            match &encoder {
                Encoder::Games(encoder) => encoder.encode(record, row),
                Encoder::Moves(encoder) => encoder.encode(record, row)?,
            }
            Ok(())
        },
        |item| job.report.note(item),
        |row| writer.write_row(row),
    )?;
    writer.finish()?;
    job.finish()
}
