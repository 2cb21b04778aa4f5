//! Whatever stands on the board can be searched for.

use kifu_checks::{query, seeds};
use kifu_explore::internal::read_query;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn the_seeds_are_valid_queries() {
    for seed in seeds("query") {
        read_query(str::from_utf8(&seed).unwrap()).unwrap();
        query::check(&seed);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_legal_position_is_found_in_its_own_game(
        size in "[45]x[45]",
        points in prop::collection::vec("[XOxo*][a-d]{2}", 0..8),
        moves in prop::collection::vec("[BW][a-d]{2}", 0..5),
        region in "([a-d]{2}\\.[a-d]{2})?",
        is_in_order: bool,
    ) {
        let (points, moves) = (points.join("."), moves.join("."));
        let text = format!("size={size}&points={points}&moves={moves}&region={region}&in-order={is_in_order}");
        if let Err(message) = read_query(&text) {
            prop_assert!(message.contains("cannot be played"), "{text}: {message}");
        }
        query::check(text.as_bytes());
    }
}
