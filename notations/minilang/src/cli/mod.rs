//! The three commands. Each reads the process's arguments and returns its exit status.

mod assign;
mod console;
mod maraffone;
mod memoryplus;

use std::process::ExitCode;

/// Runs `assign`.
pub fn assign() -> ExitCode {
    console::main(assign::run)
}

/// Runs `maraffone`.
pub fn maraffone() -> ExitCode {
    console::main(maraffone::run)
}

/// Runs `memoryplus`.
pub fn memoryplus() -> ExitCode {
    console::main(memoryplus::run)
}
