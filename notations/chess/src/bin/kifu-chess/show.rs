//! `kifu-chess show`.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use encoding_rs::WINDOWS_1252;
use kifu_chess::{Board, Color, Epd, Error, Game, Position};
use kifu_output::{printable, say};

use crate::destination::Destination;
use crate::diagnostic::Diagnostic;
use crate::input::{self, Flow, Inputs, Text};
use crate::report::Report;

/// The operations of EPD whose operands are moves.
const MOVE_OPCODES: [&str; 5] = ["am", "bm", "pm", "pv", "sm"];

#[derive(clap::Args)]
#[command(mut_arg("paths", |arg| arg.help("A FEN or an EPD line, or a file of PGN, FEN or EPD")))]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Which game or position of the input, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    game: u64,

    /// Show the board after this many plies of the main line [default: the end]
    #[arg(long, value_name = "N")]
    ply: Option<u64>,

    #[command(flatten)]
    destination: Destination,
}

/// What to print, or why nothing can be.
enum Shown {
    Text(String),
    Diagnostic(Diagnostic),
    Misuse(String),
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let mut report = Report::default();
    let shown = match typed_position(&args.inputs.paths) {
        Some(line) => show_record(args, "the argument", None, &line),
        None => search(args, &mut report)?,
    };
    match shown {
        Shown::Text(text) => {
            let mut output = args.destination.open(&args.inputs)?;
            output.write_all(text.as_bytes())?;
            output.finish()?;
        }
        Shown::Diagnostic(diagnostic) => report.tell(&Diagnostic {
            is_error: true,
            ..diagnostic
        }),
        Shown::Misuse(message) if report.has_error() => say(format_args!("error: {message}")),
        Shown::Misuse(message) => return Err(io::Error::other(message)),
    }
    Ok(report.status())
}

/// The arguments as one line, if they are a position, quoted or not, and no path.
fn typed_position(arguments: &[PathBuf]) -> Option<String> {
    let words: Option<Vec<_>> = arguments.iter().map(|word| word.to_str()).collect();
    let line = words?.join(" ");
    let placement = line.split_whitespace().next()?;
    let is_position = !arguments[0].exists()
        && !placement.starts_with('/')
        && Path::new(placement).extension().is_none()
        && placement.matches('/').count() >= if line == placement { 5 } else { 1 };
    is_position.then_some(line)
}

/// Finds the wanted game or position, counting across all sources.
fn search(args: &Args, report: &mut Report) -> io::Result<Shown> {
    let files = args.inputs.find()?;
    let mut count = 0;
    let mut shown = None;
    let mut offer = |item: Result<&dyn Fn(&mut Report) -> Shown, Diagnostic>| {
        match item {
            Ok(show) => {
                count += 1;
                shown = (count == args.game).then(|| show(report));
            }
            Err(diagnostic) => {
                // A game that is too large to read still has its number.
                count += u64::from(diagnostic.game.is_some());
                report.tell(&diagnostic);
            }
        }
        match count == args.game {
            true => Flow::Break(Ok(())),
            false => Flow::Continue(()),
        }
    };
    files.texts(|text| {
        let Text { source, reader } = match text {
            Ok(text) => text,
            Err(diagnostic) => return offer(Err(diagnostic)),
        };
        let (head, mut reader) = input::peek(reader);
        if input::holds_positions(&head) {
            return records(reader).try_for_each(|record| match record {
                Ok((number, line)) => {
                    offer(Ok(&|_| show_record(args, source, Some(number), &line)))
                }
                Err(error) => offer(Err(Diagnostic::new(source, "io", error.to_string()))),
            });
        }
        let reader = &mut reader;
        files.games_of(Text { source, reader }, |item| match item {
            Ok((_, game)) => offer(Ok(&|report| {
                let shown = report.read(source, game, |game| show_game(game, args.ply));
                shown
                    .unwrap_or_else(|error| Shown::Diagnostic(Diagnostic::from_pgn(source, &error)))
            })),
            Err(diagnostic) => offer(Err(diagnostic)),
        })
    })?;
    let wanted = args.game;
    Ok(shown.unwrap_or_else(|| {
        Shown::Misuse(format!("cannot show game {wanted}: the input has {count}"))
    }))
}

/// The lines that hold a position, with their numbers.
fn records(reader: impl Read) -> impl Iterator<Item = io::Result<(u64, String)>> {
    let lines = io::BufReader::new(reader).split(b'\n').flat_map(|bytes| {
        let text = match bytes.map(String::from_utf8) {
            Ok(Ok(text)) => text,
            Ok(Err(latin)) => WINDOWS_1252.decode(latin.as_bytes()).0.into_owned(),
            Err(error) => return vec![Err(error)],
        };
        let lines = text.trim_end_matches('\r').split('\r');
        lines.map(|line| Ok(line.to_owned())).collect()
    });
    lines
        .zip(1..)
        .map(|(line, number)| Ok((number, line?)))
        .filter(|record| !matches!(record, Ok((_, line)) if !input::is_record(line)))
}

fn show_record(args: &Args, source: &str, line_number: Option<u64>, line: &str) -> Shown {
    if args.ply.is_some_and(|ply| ply > 0) {
        return Shown::Misuse("--ply needs a game, and this is a position".to_owned());
    }
    let described = match line.parse::<Position>() {
        Ok(position) => Ok(describe(&position, Board::new(position))),
        // With no operation in sight, a broken line was meant as FEN.
        Err(error) if !line.contains(';') => line.parse().map(describe_epd).map_err(|_| error),
        Err(_) => line.parse().map(describe_epd),
    };
    match described {
        Ok(text) => Shown::Text(text),
        Err(error) => Shown::Diagnostic(Diagnostic {
            line: line_number,
            ..Diagnostic::from_pgn(source, &error)
        }),
    }
}

fn describe_epd(epd: Epd) -> String {
    let board = Board::new(*epd.position());
    let is_legal = board.is_ok();
    let mut text = describe(epd.position(), board);
    for operation in epd.operations() {
        text.extend([&printable(&operation.to_string()), "\n"]);
    }
    for opcode in MOVE_OPCODES.into_iter().filter(|_| is_legal) {
        if let Err(error) = epd.moves(opcode) {
            text += &format!("In {opcode}, {error}\n");
        }
    }
    text
}

fn show_game(game: Game<'_>, wanted: Option<u64>) -> Result<Shown, Error> {
    let mut replay = game.main_line()?;
    let mut caption = "The starting position".to_owned();
    let mut plies = 0;
    while wanted != Some(plies) {
        let before = *replay.board();
        let Some(step) = replay.next().transpose()? else {
            break;
        };
        plies = step.ply();
        let number = before.position().fullmove_number();
        let dots = match before.position().turn() {
            Color::White => ".",
            Color::Black => "...",
        };
        let san = before.san(step.played())?;
        caption = format!("After {number}{dots} {san} (ply {plies})");
    }
    if let Some(wanted) = wanted.filter(|&wanted| wanted > plies) {
        let message = format!("cannot show ply {wanted}: the game ends at ply {plies}");
        return Ok(Shown::Misuse(message));
    }
    let tag = |name| game.tag(name).unwrap_or("?".into());
    let players = format!("{} - {}", tag("White"), tag("Black"));
    let position = describe(replay.board().position(), Ok(*replay.board()));
    let text = format!("{}\n{caption}\n\n{position}", printable(&players));
    Ok(Shown::Text(text))
}

fn describe(position: &Position, board: Result<Board, Error>) -> String {
    let turn = position.turn();
    let state = match board {
        Ok(board) if board.is_checkmate() => format!("{turn} is checkmated"),
        Ok(board) if board.is_stalemate() => format!("{turn} is stalemated"),
        Ok(board) if board.is_check() => format!("{turn} to move, in check"),
        Ok(_) => format!("{turn} to move"),
        Err(error) => format!("{turn} to move, but {error}"),
    };
    format!("{}\n{position}\n{state}\n", position.diagram())
}
