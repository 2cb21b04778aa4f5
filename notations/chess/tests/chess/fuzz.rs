use proptest::prelude::*;

use crate::{SOURCES, config};

#[allow(unreachable_pub)]
#[path = "../../../../fuzz/src/pgn.rs"]
mod target;

#[test]
fn seeds() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/seeds/pgn");
    let seeds: Vec<_> = std::fs::read_dir(folder).unwrap().collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        target::check(&std::fs::read(seed.unwrap().path()).unwrap());
    }
    target::check(SOURCES.as_bytes());
}

const FRAGMENTS: &[&str] = &[
    "[Event \"a\"]",
    "[Site \"",
    "\"]",
    "\\",
    "\n",
    "\r\n",
    " ",
    "1. ",
    "e4 ",
    "e5 ",
    "Nf3 ",
    "-- ",
    "0-0",
    "{",
    "}",
    "{é}",
    "(",
    ")",
    ";",
    "%",
    "!",
    "$1 ",
    "1-0 ",
    "*",
];

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_mixture_of_fragments(parts in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..16)) {
        target::check(parts.concat().as_bytes());
    }
}
