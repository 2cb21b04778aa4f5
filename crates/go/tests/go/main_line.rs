//! A main line is read in runs of moves, and comes out as it does from the events.

use kifu_go::{Counts, GameInfo, Replay};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{game, repeatable};

const GAPS: [&str; 10] = [
    "", "", "\n", "\r\n", "(", "\n(", "( ", "\r\n(", "  (", "\n\n\n",
];

/// Runs of nodes, each with its own gap between them, and with anything at its end.
fn main_lines() -> impl Strategy<Value = String> {
    let usual = prop_oneof![40 => ";[BW]\\[[a-s]{2}\\]", 1 => ";[BWC]\\[[aitzA`1]{2}\\]"];
    let other =
        "(\\[[a-c]{2}\\]| ?[BW]\\[[a-c]{2}\\]|C\\[;B\\[aa\\\\\\]\\]|;|;[BW]\\[\\]|;AB\\[cc\\]|)";
    let length = prop_oneof![0..12_usize, 310..330_usize];
    let run = length.prop_flat_map(move |length| prop::collection::vec(usual.clone(), length));
    let run = (run, select(&GAPS[..]), other);
    let run = run.prop_map(|(moves, gap, other)| format!(";{gap}{};{other}", moves.join(gap)));
    let size = select(&["19", "9", "19:5", "26", "52"][..]);
    (size, prop::collection::vec(run, 0..5)).prop_map(|(size, runs)| {
        // What ends a run joins its last node where it can.
        let line = runs
            .concat()
            .replace("];[", "][")
            .replace("];B[a", "]B[a")
            .replace(";[", ";B[");
        let open = line.matches('(').count();
        let ends = format!(
            "{}{}",
            ")".repeat(open / 2),
            ")(;W[aa])".repeat(open - open / 2)
        );
        format!("(;SZ[{size}]{line}{ends})")
    })
}

proptest! {
    #![proptest_config(repeatable(200))]

    #[test]
    fn runs_of_moves_say_what_the_events_do(sgf in main_lines()) {
        let game = game(&sgf);
        prop_assert!(game.is_grammatical());
        kifu_checks::sgf::main_line::check(&game);

        let mut moves = Vec::new();
        kifu_go::read_moves(&game, &mut moves).unwrap();
        let mut replay = Replay::new();
        let steps = replay.all_lines(&game).unwrap().flatten().take(moves.len());
        let played = moves.iter().map(|played| (played.color(), played.target()));
        prop_assert!(played.eq(steps.map(|step| (step.color(), step.target()))));

        let mut counts = Counts::default();
        game.events().flatten().for_each(|event| counts.push(event));
        prop_assert_eq!(counts.moves(), moves.len() as u64);
        prop_assert_eq!(Counts::from(&GameInfo::read(&game).unwrap()), counts);
        prop_assert_eq!(Counts::read(&game).unwrap(), counts);
    }
}
