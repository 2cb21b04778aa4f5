//! `kifu-chess list`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use kifu_chess::{Error, Event, Game, Tag};
use kifu_output::{append_csv_text, write_json};
use serde::Serialize;

use crate::destination::Destination;
use crate::diagnostic::{Diagnostic, is_about_play};
use crate::input::Inputs;
use crate::report::Report;

const USUAL_COLUMNS: [&str; 10] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "ECO",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// [default: jsonl if the output file is named so, else csv]
    #[arg(long)]
    format: Option<Format>,

    /// The tags to give [default: all in JSON Lines; the seven-tag roster, ratings and ECO in CSV]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    tags: Vec<String>,

    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Jsonl,
}

impl Format {
    fn of(path: Option<&Path>) -> Self {
        let name = path.and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        match name.contains(".json") || name.contains(".ndjson") {
            true => Self::Jsonl,
            false => Self::Csv,
        }
    }
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let files = args.inputs.find()?;
    let mut output = args.destination.open(&args.inputs)?;
    let format = (args.format).unwrap_or_else(|| Format::of(args.destination.path()));
    let mut names: Vec<_> = args.tags.iter().map(|name| name.trim()).collect();
    if format == Format::Csv {
        if names.is_empty() {
            names.extend(USUAL_COLUMNS);
        }
        let header = [&["source", "game"], &names[..], &["plies", "fen"]].concat();
        output.write_all(&csv_line(header.into_iter().map(Cow::from)))?;
    }
    let mut report = Report::default();
    let mut has_rows = false;
    files.games(|item| {
        let row = match item {
            Ok((source, game)) => {
                let row = report.read(source, game, |game| Row::read(source, game));
                row.map_err(|error| Box::new(Diagnostic::from_pgn(source, &error)))
            }
            Err(diagnostic) => Err(Box::new(diagnostic)),
        };
        let row = match row {
            Ok(row) => row,
            Err(diagnostic) => {
                report.tell(&diagnostic);
                return Ok(());
            }
        };
        if let Err(error) = &row.fen {
            report.tell(&Diagnostic::from_pgn(row.source, error));
        }
        has_rows = true;
        output.write_all(&match format {
            Format::Csv => row.csv(&names),
            Format::Jsonl => row.json(&names)?,
        })
    })?;
    let would_lose = report.has_error() && !has_rows;
    report.finish(output, would_lose)
}

struct Row<'a> {
    source: &'a str,
    game: Game<'a>,
    tags: Vec<Tag<'a>>,
    plies: usize,
    fen: Result<String, Error>,
}

impl<'a> Row<'a> {
    /// A game whose moves cannot be played still has a row. One that cannot be read has none.
    fn read(source: &'a str, game: Game<'a>) -> Result<Self, Error> {
        let tags = game.tags().collect::<Result<_, _>>()?;
        let (plies, fen) = match play(game) {
            Ok((plies, fen)) => (plies, Ok(fen)),
            Err(error) if is_about_play(&error) => (count_plies(game)?, Err(error)),
            Err(error) => return Err(error),
        };
        Ok(Self {
            source,
            game,
            tags,
            plies,
            fen,
        })
    }

    fn csv(&self, names: &[&str]) -> Vec<u8> {
        let value = |name: &&str| {
            let named = |tag: &&Tag<'_>| tag.raw_name().eq_ignore_ascii_case(name.as_bytes());
            self.tags.iter().rfind(named).map(Tag::text)
        };
        let before = [self.source.into(), self.game.number().to_string().into()];
        let fen = self.fen.as_deref().unwrap_or_default();
        let after = [self.plies.to_string().into(), fen.into()];
        let values = names.iter().map(|name| value(name).unwrap_or_default());
        csv_line(before.into_iter().chain(values).chain(after))
    }

    fn json(&self, names: &[&str]) -> io::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Object<'a> {
            source: &'a str,
            game: u64,
            offset: u64,
            tags: BTreeMap<&'a str, Cow<'a, str>>,
            plies: usize,
            fen: Option<&'a str>,
        }

        let wanted = |tag: &&Tag<'_>| {
            names.is_empty() || names.iter().any(|n| n.eq_ignore_ascii_case(tag.name()))
        };
        let tags = self.tags.iter().filter(wanted);
        let object = Object {
            source: self.source,
            game: self.game.number(),
            offset: self.game.offset(),
            tags: tags.map(|tag| (tag.standard_name(), tag.text())).collect(),
            plies: self.plies,
            fen: self.fen.as_deref().ok(),
        };
        let mut line = Vec::new();
        write_json(&object, &mut line)?;
        line.push(b'\n');
        Ok(line)
    }
}

/// The length of the main line, and the position at its end.
fn play(game: Game<'_>) -> Result<(usize, String), Error> {
    let mut replay = game.main_line()?;
    let plies = replay.try_fold(0, |plies, step| step.map(|_| plies + 1))?;
    Ok((plies, replay.board().to_string()))
}

fn count_plies(game: Game<'_>) -> Result<usize, Error> {
    let mut events = game.events();
    let mut plies = 0;
    while let Some(event) = events.next() {
        plies += usize::from(matches!(event?, Event::Move(_)) && events.depth() == 0);
    }
    Ok(plies)
}

fn csv_line<'a>(cells: impl Iterator<Item = Cow<'a, str>>) -> Vec<u8> {
    let mut line = Vec::new();
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            line.push(b',');
        }
        // An absent tag is an empty cell, which readers take for null.
        if !cell.is_empty() {
            append_csv_text(&cell, &mut line);
        }
    }
    line.push(b'\n');
    line
}
