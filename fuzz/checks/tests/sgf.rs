//! The fuzz targets' checks, on their seeds and on generated input.

use std::fmt;
use std::path::Path;

use kifu_checks::sgf::{chunks, damage, edit, frame, parse, recover, roundtrip};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn the_fuzz_seeds_pass() {
    let targets = [
        ("chunks", chunks::check as fn(&[u8])),
        ("damage", damage::check),
        ("edit", edit::check),
        ("frame", frame::check),
        ("parse", parse::check),
        ("recover", recover::check),
        ("roundtrip", roundtrip::check),
    ];
    for (target, check) in targets {
        for seed in kifu_checks::seeds(target) {
            check(&seed);
        }
    }
}

#[test]
fn every_case_passes_at_every_alignment() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let folders = ["charsets", "fusion", "recovery", "short-text"]
        .map(|name| cases.join(name).read_dir().unwrap());
    for file in folders.into_iter().flatten() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        recover::check(&bytes);
        edit::check(&bytes);
        // The framer works in blocks of 64 bytes from the game's start.
        let Some(at) = bytes.iter().position(|&byte| byte == b';') else {
            continue;
        };
        for shift in 0..64 {
            parse::check(&[&bytes[..at], &vec![b' '; shift], &bytes[at..]].concat());
        }
    }
}

/// The scan has a loop of its own for such games, which must miss no fault.
#[test]
fn a_game_that_nests_every_move_passes_with_any_byte_changed() {
    for space in ["\n", "\r\n", "  ", ""] {
        let moves = format!("{space}(;B[pd]").repeat(40);
        let game = ["(;GM[1]", &moves, &")".repeat(41)].concat().into_bytes();
        for at in 120..270 {
            for &byte in b"();[]\\ \n\rAa\xE9" {
                let (mut changed, mut longer) = (game.clone(), game.clone());
                changed[at] = byte;
                longer.insert(at, byte);
                parse::check(&changed);
                parse::check(&longer);
            }
        }
    }
}

struct Soup(Vec<u8>);

impl fmt::Debug for Soup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

/// Pieces of SGF in any order, which is far more often nearly valid than random bytes are.
fn soup() -> impl Strategy<Value = Soup> {
    const PIECES: &[&[u8]] = &[
        b"(;",
        b"(;GM[1]",
        b"(;PB[x]",
        b";B[pd]",
        b";W[]",
        b"AB[aa][bb]",
        b"C[",
        b"]",
        b"]",
        b")",
        b")",
        b"(",
        b";",
        b"[",
        b"\\",
        b"\\r\\n",
        b" ",
        b"\r\n",
        b"word",
        b"X",
        b":)",
        b"\xE6\xA3\x8B",
        b"\x8F\\",
        b"\x95]",
        b"\xE9",
        b"CA[SJIS]",
        b"(;AB[",
        b"GN[y]",
        b"(;AP[z]",
        b"MY_W[",
        b"-",
        b"\x1B$B4]",
        b"\x1B(B",
        b"\xEF\xBB\xBF",
    ];
    vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| Soup(pieces.concat()))
}

/// Games whose charsets are declared, guessed or still open, some with a `\` or `]` in a character.
const GAMES: [&[u8]; 11] = [
    b"(;)",
    b"(;GM[1]\n(;B[aa]\n(;W[bb]C[x];B[cc];W[dd])\n(;W[cc]\n(;B[bb]))))",
    b"( ;GM[1] \r\nAB [aa] [bb]C[a\\\r\nb]AB[cc]\r\n;B[cg]\r\n(;W[gc](;B[]))  (;W[];B[aa])\r\n)",
    b"(;CA[Shift_JIS]PB[x];B[aa];W[bb])",
    b"(;CA[SJIS]PB[\x8F\\];B[aa]C[\x95]];W[bb])",
    b"(;CA[SJIS]PB[\x8F\\\\];B[aa]C[\x95\\]];W[bb])",
    b"(;C[\xBA\xDA\xCF\xC8\xA3\xAC\xB0\xD7\xC6\xE5]PB[\xD0\xBB\xCE\xB0];B[aa]C[\xB4\xF2\xB0])",
    b"(;PlayerBlack[Jos\xE9];b[aa]C[a[b];W[bb])",
    b"(;CA[ISO-2022-JP]PB[\x1B$B4]\x1B(J];B[aa])",
    b"\xEF\xBB\xBF(;CA[GBK]PB[\xE7\x8E\x8B\xE5\xB0];B[aa])",
    b"(;GM[1](;GN[one]AB[aa];B[bb])(;GN[two]AB[bb]))",
];

proptest! {
    #![proptest_config(Config {
        cases: Config::default().cases.max(1000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn strict_reading_follows_the_grammar(input in soup()) {
        parse::check(&input.0);
    }

    #[test]
    fn recovery_is_balanced_and_never_silent(input in soup()) {
        recover::check(&input.0);
    }

    #[test]
    fn streams_equal_slices(settings in any::<[u8; 4]>(), input in soup()) {
        chunks::check(&[&settings, &input.0[..]].concat());
    }

    #[test]
    fn both_classifiers_agree(input in vec(any::<u8>(), 0..16)) {
        frame::check(&input);
    }

    #[test]
    fn trees_survive_the_writer(choices in vec(any::<u8>(), 0..200)) {
        roundtrip::check(&choices);
    }

    #[test]
    fn edits_read_back(game in prop::sample::select(&GAMES), choices in vec(any::<u8>(), 0..100)) {
        edit::check(&[game, &[0], &choices].concat());
    }

    #[test]
    fn edits_to_a_damaged_game_read_back(input in soup(), choices in vec(any::<u8>(), 0..30)) {
        edit::check(&[&input.0[..], &[0], &choices].concat());
    }

    #[test]
    fn damage_spares_the_neighbours(choices in vec(prop_oneof![Just(0), any::<u8>()], 0..200)) {
        damage::check(&choices);
    }
}
