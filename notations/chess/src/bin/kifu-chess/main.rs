//! The `kifu-chess` command.

mod charset;
mod check;
mod destination;
mod diagnostic;
mod fmt;
mod input;
mod list;
mod report;
mod show;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use kifu_output::say;

const EXAMPLES: &str = "\
Examples:
  kifu-chess list lichess.pgn.zst -o games.csv
  kifu-chess check tournaments/
  kifu-chess fmt twic1500g.zip -o clean.pgn
  kifu-chess show games.pgn --game 3 --ply 20
  kifu-chess show '7R/8/8/8/8/8/8/r7 w - - 0 1'

Exit status:
  0  done, perhaps with warnings
  1  a game or source could not be read or played; the rest was still processed
  2  wrong usage, an input that does not exist, or output that could not be written";

/// List, check, tidy and show chess games in PGN, and positions in FEN and EPD
#[derive(Parser)]
#[command(name = "kifu-chess", version, after_help = EXAMPLES)]
enum Command {
    /// One row a game: its tags, its length and its final position
    List(list::Args),
    /// Report broken games, and the first illegal move of each line
    Check(check::Args),
    /// Write games in PGN's export format, in UTF-8
    Fmt(fmt::Args),
    /// Draw a FEN, an EPD line, or a game at some ply
    Show(show::Args),
}

fn main() -> ExitCode {
    let status = match Command::parse_from(wild::args_os()) {
        Command::List(args) => list::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Fmt(args) => fmt::run(&args),
        Command::Show(args) => show::run(&args),
    };
    match status {
        Ok(status) => status,
        // As after `| head`: the reader has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}
