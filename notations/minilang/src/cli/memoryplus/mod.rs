//! The `memoryplus` command.

mod screen;
mod script;
mod session;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::console::{Failure, Source};

const COMMANDS: &str = "\
The game's commands:
  start [level beginner|intermediate|expert] [time SECONDS] [view SECONDS]
  choose a1-b2       turn two cards; the letter is the column and the digit the row
  choose a3 help 4   highlight the match of a3 and four other cards";

/// A pairs game played by typing commands
///
/// On a terminal it fills the screen. Given a file or piped input, it runs the commands as a
/// script, without waiting, and prints the grid after each.
#[derive(Debug, clap::Parser)]
#[command(name = "memoryplus", version, after_help = COMMANDS)]
pub(super) struct Arguments {
    /// A script with one command to a line, or - for standard input
    file: Option<PathBuf>,
    /// The same seed gives the same deal [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(Arguments { file, seed }: Arguments) -> Result<(), Failure> {
    let seed = seed.unwrap_or_else(|| fastrand::u64(..));
    if file.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(seed)
    } else {
        script::run(Source(&file.unwrap_or_else(|| "-".into())), seed)
    }
}
