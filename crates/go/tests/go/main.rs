//! Tests of `kifu-go` through its public interface.

mod check;
mod diagram;
mod fingerprint;
mod flood_fill;
#[path = "../../../../fuzz/src/replay.rs"]
#[expect(unreachable_pub, reason = "it is public in the fuzz package")]
mod fuzz_target;
mod info;
mod memory;
mod replay;

use kifu::{Game, Options};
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
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/seeds/replay");
    let seeds: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        fuzz_target::check(&std::fs::read(seed.path()).unwrap());
    }
}
