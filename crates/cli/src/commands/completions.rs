//! `kifu completions`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;

use crate::failure::Outcome;

/// Print a script that lets a shell complete commands and flags
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu completions bash > ~/.local/share/bash-completion/completions/kifu
  kifu completions zsh > ~/.zfunc/_kifu
  kifu completions fish > ~/.config/fish/completions/kifu.fish")]
pub(crate) struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args, mut definition: clap::Command) -> Outcome {
    // By way of a buffer, because the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, "kifu", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
