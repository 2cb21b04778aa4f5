//! The `kifu` command: arguments and printing. The work is done in `kifu-db`.

mod arguments;
mod commands;
mod failure;
mod job;
mod limit;
mod overlap;
mod progress;
mod report;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// List, filter, check and repair databases of Go games in SGF, as they are shipped
///
/// An input is a file, a folder, an archive, or - for standard input. tar, zip and 7z archives and
/// gzip, bzip2, xz and zstd streams are read without unpacking. Damaged games are repaired, and each
/// game's charset is worked out.
#[derive(Debug, Parser)]
#[command(name = "kifu", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  kifu stats games.tar.gz                               What is in this download?
  kifu list games.7z --player sedol --since 2015        One player's games
  kifu list games.7z -o games.parquet                   A table for DuckDB or pandas
  kifu filter games/ --size 19 --rank 5d.. -o dan.sgf   Strong games, in one file
  kifu search games.7z --moves-played 'Q16 D4'          What is played next?
  kifu explore games.7z                                 The same, on a board in a browser
  kifu fmt old.sgf -o old.sgf                           Repair a file in place
  kifu edit game.sgf --set PB=Ann --in-place            Fix a name, and change no other byte

Exit status:
  0  done, perhaps with repairs
  1  a game or source could not be read (the rest was processed), or check found an error
  2  wrong usage, an input that does not exist, or output that could not be written";

fn main() -> ExitCode {
    // No shell of Windows expands wildcards, so there the command does.
    match Arguments::parse_from(wild::args_os())
        .command
        .run(Arguments::command)
    {
        Ok(status) => status,
        Err(failure) => failure.exit(),
    }
}
