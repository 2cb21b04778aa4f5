//! The crate's integration tests, in one binary.

#[cfg(feature = "cli")]
mod command;
mod epd;
mod fuzz;
mod moves;
mod position;
mod read;
mod recovery;
mod stream;
mod write;

use kifu_chess::Game;

const SOURCES: &str = include_str!("../data/sources.pgn");

fn first_game(pgn: &str) -> Game<'_> {
    kifu_chess::games(pgn.as_bytes()).next().unwrap().unwrap()
}

fn config(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    }
}
