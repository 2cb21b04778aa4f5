use kifu_checks::pgn as target;
use proptest::prelude::*;

use crate::{SOURCES, config};

#[test]
fn seeds() {
    for seed in kifu_checks::seeds("pgn") {
        target::check(&seed);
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
    ",",
    "word ",
    "[fen “",
    "”",
    "]",
    "[event \"b\"]",
];

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_mixture_of_fragments(parts in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..16)) {
        target::check(parts.concat().as_bytes());
    }
}
