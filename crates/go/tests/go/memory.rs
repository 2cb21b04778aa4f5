use std::hint::black_box;

use allocation_counter::measure;
use kifu_go::{Checker, Counts, ErrorKind, Fingerprinter, GameInfo, Replay};

use crate::game;

const RECORD: &str = "(;FF[3]SZ[5]PB[Ann]BR[9段]DT[3 March 2001]KM[375]KGSDE[aa]RE[Black wins by 2.5]RU[Chinese]\
    AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb](;W[ee]C[a threat];B[ae];W[bb])(;W[dd]))";

#[test]
fn nothing_is_allocated_once_the_state_has_grown() {
    let game = game(RECORD);
    let (mut replay, mut fingerprinter) = (Replay::new(), Fingerprinter::new());
    let mut checker = Checker::new();
    let mut read = || {
        let info = GameInfo::read(&game).unwrap();
        black_box((
            info.black(),
            info.black_rank(),
            info.date(),
            info.komi(),
            info.result(),
        ));
        black_box((
            Counts::read(&game).unwrap(),
            fingerprinter.fingerprint(&game).unwrap(),
        ));
        assert!(replay.is_legal(&game) && checker.check(&game).is_empty());
    };
    read();
    assert_eq!(measure(read).count_total, 0);
}

#[test]
fn a_game_a_million_deep_is_replayed_in_little_memory() {
    let depth = 1_000_000;
    let sgf = format!(
        "(;B[aa]{}{}(;W[aa]))",
        "(;W[]".repeat(depth),
        ")".repeat(depth)
    );
    let game = game(&sgf);
    let used = measure(|| {
        let last = Replay::new()
            .all_lines(&game)
            .unwrap()
            .last()
            .unwrap()
            .unwrap();
        assert_eq!(
            (last.number(), last.illegal()),
            (2, Some(kifu_go::Illegal::Occupied))
        );
    });
    assert!(used.bytes_max < 40 << 20, "{used:?}");
}

#[test]
fn setup_that_would_take_too_much_to_undo_is_forgotten() {
    let flips = ";AB[aa:ZZ];AE[aa:ZZ]".repeat(400);
    let mut replay = Replay::new();
    assert!(replay.is_legal(&game(&format!("(;SZ[52]({flips}(;B[aa])(;B[aa])))"))));

    let sgf = format!("(;SZ[52]({flips})(;B[aa]))");
    let steps: Vec<_> = replay.all_lines(&game(&sgf)).unwrap().collect();
    assert!(matches!(&steps[..], [Err(error)] if error.kind() == ErrorKind::TooDeep));
    assert!(
        Checker::new()
            .check(&game(&sgf))
            .iter()
            .any(|found| found.code() == "too-deep")
    );
}
