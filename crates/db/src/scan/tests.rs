//! Dividing a file changes nothing, even if it is damaged and the ranges are tiny.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Scan;
use super::divide::processes::{Divider, section};
use crate::record::Record;

/// What a file is made of, and how often.
const PIECES: &[(u32, &[u8])] = &[
    (12, b"(;GM[1]PB[a];B[pd];W[dp])\n"),
    (6, b"(;B[aa];W[bb])"),
    (4, b"(;PB[b](;B[aa]\r\n(;W[bb])(;W[cc]))\r\n(;B[dd]))\r\n"),
    (
        2,
        b"(;GM[1]C[a game:\n(;B[aa\\];W[bb\\])\n(;B[cc\\])];B[pd])\r",
    ),
    (2, b"(;C[(;GM[1];B[aa])(;B[bb]))"),
    (2, b"\xEF\xBB\xBF(;CA[gbk]PB[Jos\xC3\xA9])"),
    (2, b"(;GM[1]PB[\xD0\xBB\xCE\xB0]C[\xBA\xDA\xCF\xC8])\n"),
    (2, b"(;GM[1]C[\xB0\xD7])"),
    (2, b"(;CA[Shift_JIS]C[\x95\x5C\x83\x5D];B[aa])\n"),
    (1, b"(;GM[1];B[aa]\n"),
    (1, b"(;GM[1]C[cut"),
    (1, b";GM[1];B[aa])"),
    (1, b"(;GM[1]PB;b[aa]))"),
    (1, b"junk (;-) \xC3\xA9\n"),
    (1, b"\xFF\xFE(\0;\0)\0"),
    (1, b"()"),
    (1, b")"),
    (1, b"(;GN[a];B[aa])"),
];

struct Bytes(Vec<u8>);

impl std::fmt::Debug for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "b\"{}\"", self.0.escape_ascii())
    }
}

fn file() -> impl Strategy<Value = Bytes> {
    let pieces = PIECES.iter().map(|&(weight, piece)| (weight, Just(piece)));
    let piece = prop::strategy::Union::new_weighted(pieces.collect());
    // Some pieces lose their start or their end, and some come many times over.
    let cut = prop_oneof![12 => Just((0, 99)), 1 => (0..9_usize, 0..30_usize)];
    let times = prop_oneof![4 => Just(1), 1 => 2..30_usize];
    let run = (piece, cut, times).prop_map(|(piece, (skip, take), times)| {
        let kept: Vec<u8> = piece.iter().copied().skip(skip).take(take).collect();
        kept.repeat(times)
    });
    prop::collection::vec(run, 0..60)
        .prop_map(|runs| Bytes([b"(;GM[1])".to_vec(), runs.concat()].concat()))
}

fn scan(path: &Path, recover: bool, limit: Option<u64>) -> Scan {
    let options = kifu::Options::new().recover(recover);
    Scan::new([path]).options(limit.map_or(options, |limit| options.max_game_size(limit)))
}

fn transcript(scan: Scan) -> Vec<String> {
    let describe = |record: &Record<'_>, _: &mut Vec<u8>| {
        let game = record.game();
        Ok(format!("{game:?} {:?}", game.position(game.offset())))
    };
    let mut lines = Vec::new();
    let Ok(()) = scan.run(describe, |item| {
        lines.push(format!("{item:?}"));
        Ok::<_, Infallible>(())
    });
    lines
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn threads_give_what_one_gives(
        Bytes(bytes) in file(),
        range in 40..400_usize,
        jobs in 2..5_usize,
        recover in prop::bool::weighted(0.8),
        limit in prop::option::weighted(0.2, 20..80_u64),
    ) {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, &bytes)?;
        let (scan, counter) = (scan(file.path(), recover, limit), Arc::<AtomicU64>::default());
        let mut divided = scan.clone().jobs(jobs).progress(counter.clone());
        divided.0.largest_batch = range;
        prop_assert_eq!(transcript(divided), transcript(scan.jobs(1)));
        prop_assert_eq!(counter.load(Ordering::Relaxed), bytes.len() as u64);
    }

    #[test]
    fn sections_give_what_the_whole_gives(
        Bytes(bytes) in file(),
        range in 20..900_u64,
        recover in prop::bool::weighted(0.8),
        limit in prop::option::weighted(0.2, 20..80_u64),
    ) {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, &bytes)?;
        let scan = scan(file.path(), recover, limit).jobs(1);
        let divider = Divider::new(&scan).unwrap();
        let ends = (1..=bytes.len() as u64 / range).map(|index| index * range);
        let guesses: Vec<_> = ends.map(|end| (end, divider.guess(end - range..end))).collect();
        let marks = divider.confirm(&guesses).into_iter().map(Some);
        let marks: Vec<_> = [None].into_iter().chain(marks).chain([None]).collect();
        let read = |pair: &[_]| transcript(section(scan.clone(), pair[0], pair[1], false));
        let joined: Vec<_> = marks.windows(2).flat_map(read).collect();
        prop_assert_eq!(joined, transcript(scan));
    }
}
