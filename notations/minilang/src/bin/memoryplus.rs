//! The `memoryplus` command.

fn main() -> std::process::ExitCode {
    kifu_minilang::cli::memoryplus()
}
