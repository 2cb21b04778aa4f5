//! Replays the fuzz targets' seeds, and feeds the targets well-formed random input.

use kifu_checks as target;
use proptest::prelude::*;

#[test]
fn the_seeds_pass() {
    for (name, check) in [
        ("assign", target::assign::check as fn(&[u8])),
        ("maraffone", target::maraffone::check),
        ("memoryplus", target::memoryplus::check),
    ] {
        for seed in kifu_checks::seeds(name) {
            check(&seed);
        }
    }
}

proptest! {
    #![proptest_config(crate::repeatable(64))]

    #[test]
    fn assignments(text in r#"(( ?[a-b1] ?= ?["'][a=\\ ]{0,3}["'])? ?(\n|\r|\r\n)){0,4} ?"#) {
        target::assign::check(text.as_bytes());
    }

    #[test]
    fn shuffled_records(data: [u8; 12]) {
        target::maraffone::check(&data);
    }

    #[test]
    fn scripts(text in "start\n(choose [a-e][1-4](-[a-d][1-5]| help 1?[0-9])\n){0,40}") {
        target::memoryplus::check(text.as_bytes());
    }
}
