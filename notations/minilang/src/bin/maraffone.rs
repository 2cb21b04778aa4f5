//! The `maraffone` command.

fn main() -> std::process::ExitCode {
    kifu_minilang::cli::maraffone()
}
