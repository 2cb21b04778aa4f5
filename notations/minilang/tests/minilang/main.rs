//! The tests of the three languages and their commands.

mod assign;
#[cfg(feature = "cli")]
mod commands;
mod fuzz;
mod maraffone_grammar;
mod maraffone_rules;
mod memoryplus;
mod text;

use proptest::test_runner::{Config, RngSeed};

/// Property tests that are quick and the same on every run.
fn repeatable(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
