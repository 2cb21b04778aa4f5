//! What must hold for any members, any packing and any damage.

use kifu_checks::input as fuzz;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::pack::{self, ARCHIVES, COMPRESSIONS, Member};
use crate::seen::Seen;

fn packed() -> impl Strategy<Value = (Vec<Member>, Vec<u8>)> {
    let members = prop::collection::vec(("[a-z棋é]{1,9}(/[a-z]{1,99})?\\.sgf", 0..300_usize), 1..6);
    (members, 0..ARCHIVES.len(), 0..=COMPRESSIONS.len()).prop_map(
        |(members, archive, compression)| {
            let members = members.into_iter().enumerate();
            let members: Vec<_> = members
                .map(|(n, (name, moves))| (format!("{n}{name}"), pack::game(n, moves)))
                .collect();
            let file = ARCHIVES[archive](&members);
            (
                members,
                COMPRESSIONS
                    .get(compression)
                    .map_or(file.clone(), |compress| compress(&file)),
            )
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_goes_in_comes_out((members, file) in packed()) {
        Seen::reading(&file[..]).assert_members("in", &members);
        fuzz::check(&file);
    }

    #[test]
    fn a_cut_is_reported_or_costs_nothing((members, file) in packed(), cut: Index) {
        let file = &file[..cut.index(file.len()).max(8)];
        let seen = Seen::named("in.tar", file);
        let whole = pack::joined(&members);
        // Only the first bytes of a tar, part of a name, can pass for text.
        let is_text = file.len() <= 100 && !file.contains(&0) && seen.bytes() == file;
        prop_assert!(!seen.errors.is_empty() || seen.bytes() == whole || is_text);
        fuzz::check(file);
    }

    #[test]
    fn damage_is_met_the_same_way_however_it_is_read((_, mut file) in packed(), at: Index, byte: u8) {
        *at.get_mut(&mut file) = byte;
        fuzz::check(&file);
    }
}

#[test]
fn the_fuzz_seeds_pass() {
    for seed in kifu_checks::seeds("input") {
        fuzz::check(&seed);
    }
}
