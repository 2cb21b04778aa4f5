//! The `assign` command.

fn main() -> std::process::ExitCode {
    kifu_minilang::cli::assign()
}
