//! Tests of `kifu-go` through its public interface.

mod check;
mod clock;
mod cursor;
mod cut;
mod diagram;
mod display;
mod evaluation;
mod figure;
mod fingerprint;
mod fix;
mod flood_fill;
mod goban;
mod graph;
mod info;
mod main_line;
mod matcher;
mod memory;
mod merge;
#[cfg(feature = "records")]
mod ogs;
mod pattern;
mod planes;
#[cfg(feature = "records")]
mod records;
mod replay;
#[cfg(feature = "serde")]
mod serialize;
mod sheet;
mod swap;
mod turn;
mod validate;
mod values;
mod whole;
mod worksheet;

use kifu::{Document, Game, Options};
use kifu_checks::replay as fuzz_target;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Map, Value};

fn games(sgf: &(impl AsRef<[u8]> + ?Sized)) -> impl Iterator<Item = Game<'_>> {
    Options::new()
        .recover(true)
        .games(sgf.as_ref())
        .map(Result::unwrap)
}

fn game(sgf: &(impl AsRef<[u8]> + ?Sized)) -> Game<'_> {
    games(sgf).next().unwrap()
}

fn document(sgf: &(impl AsRef<[u8]> + ?Sized)) -> Document {
    game(sgf).edit().unwrap()
}

fn cases(json: &str) -> Map<String, Value> {
    serde_json::from_str(json).unwrap()
}

fn repeatable(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..Config::default()
    }
}

#[test]
fn fuzz_seeds() {
    for seed in kifu_checks::seeds("replay") {
        fuzz_target::check(&seed);
    }
}
