//! Whole inputs, checked and mended under limits.

use std::io::{self, Read};

use kifu_go::{Diagnostic, Severity, Validator};

const DEFAULT: Validator = Validator::new();

fn codes(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(Diagnostic::code).collect()
}

fn utf16(units: impl Iterator<Item = u16>) -> Vec<u8> {
    let units = [0xFEFF].into_iter().chain(units);
    units.flat_map(u16::to_le_bytes).collect()
}

#[test]
fn repairs_and_findings_come_in_order_with_their_places() {
    let sgf = "(;FF[4]PB[é])\n(;FF[4]C[é]KM[6,5]\n;B[aa];W[aa]";
    let validation = DEFAULT.validate(sgf);
    let place = |it: &Diagnostic| (it.code(), it.game(), it.line(), it.column(), it.span());
    assert_eq!(
        Vec::from_iter(validation.diagnostics().iter().map(place)),
        [
            ("invalid-value", Some(2), Some(2), Some(14), Some(29..34)),
            ("occupied", Some(2), Some(3), Some(9), Some(43..47)),
            ("unclosed-game", Some(2), Some(3), Some(13), Some(47..47)),
        ]
    );
    assert_eq!((validation.games(), validation.is_valid()), (2, false));
    assert_eq!(DEFAULT.check(sgf), validation.diagnostics());
    assert_eq!(codes(validation.changes()), ["invalid-value"]);

    let again = DEFAULT.validate(validation.fixed().unwrap());
    assert_eq!(codes(again.diagnostics()), ["occupied"]);
    assert_eq!(again.fixed(), validation.fixed());
}

#[test]
fn no_text_is_lost_in_silence() {
    let past_the_listed_repairs = format!("(;{};B[aa] a good move)", ";B[]C".repeat(200));
    let half_a_pair = "(;C[_])".encode_utf16();
    let half_a_pair = utf16(half_a_pair.map(|it| if it == 0x5F { 0xD800 } else { it }));
    for (input, code) in [
        (&b"From: Ann\n(;B[pd])"[..], "text-outside-game"),
        (b"(;B[pd])\nRegards, Ann", "text-outside-game"),
        (
            b"(;CA[UTF-8]C[caf\xC3\xA9 caf\xC3\xA9 caf\xC3\xA9 \xC3\xA9\xC3\xA9 \xFF])",
            "damaged-text",
        ),
        (b"(;C[\xB4\xF2\xBD\xD9])", "guessed-charset"),
        (past_the_listed_repairs.as_bytes(), "unexpected-text"),
        (&half_a_pair, "damaged-text"),
    ] {
        for validator in [DEFAULT, DEFAULT.max_diagnostics(0)] {
            let validation = validator.validate(input);
            assert_eq!(validation.fixed().unwrap_err().code(), code);
            assert!(validation.diagnostics().iter().any(Diagnostic::is_lossy));
            assert!(validation.fixed_lossy().unwrap().starts_with(b"(;"));
        }
    }
    let sound = DEFAULT.validate(utf16("(;FF[4]PB[김])".encode_utf16()));
    assert!(
        str::from_utf8(sound.fixed().unwrap())
            .unwrap()
            .contains("PB[김]")
    );

    let strict = DEFAULT.strict(true).validate("(;B[aa]C)(;B[bb])");
    assert_eq!(codes(strict.diagnostics()), ["missing-value"]);
    assert_eq!(strict.fixed().unwrap_err().code(), "missing-value");
}

#[test]
fn an_input_past_a_limit_or_with_no_game_gives_no_bytes() {
    let (one, large_node) = ("(;B[aa])", format!("(;XX{})", "[]".repeat(100_001)));
    let limited = DEFAULT.max_bytes(16).max_games(1);
    assert!(limited.max_games(2).validate(one.repeat(2)).is_valid());
    let failing = one.as_bytes().chain(Failing);
    for (validation, code) in [
        (limited.validate_stream(io::repeat(b' ')), "input-too-large"),
        (limited.validate(one.repeat(2)), "too-many-games"),
        (limited.validate_stream(failing), "io"),
        (limited.validate(" \n"), "tree-missing"),
        (limited.validate("<html></html>"), "not-sgf"),
        (DEFAULT.validate(large_node), "node-too-large"),
    ] {
        assert!(!validation.is_valid());
        assert_eq!(codes(validation.diagnostics()), [code]);
        assert_eq!(validation.fixed_lossy().unwrap_err().code(), code);
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::ConnectionReset.into())
    }
}

#[test]
fn what_is_mended_needs_no_more_changes() {
    for seed in ["recover", "replay"]
        .into_iter()
        .flat_map(kifu_checks::seeds)
    {
        let validation = DEFAULT.validate(&seed);
        assert_eq!(DEFAULT.check(&seed), validation.diagnostics());
        let Ok(fixed) = validation.fixed_lossy() else {
            continue;
        };
        let again = DEFAULT.validate(fixed);
        assert_eq!(again.games(), validation.games(), "{}", seed.escape_ascii());
        assert_eq!(again.fixed_lossy(), Ok(fixed), "{}", seed.escape_ascii());
    }
}

#[test]
fn an_error_that_is_not_listed_still_counts() {
    let validation = DEFAULT
        .max_diagnostics(1)
        .validate("(;ST[9]KM[six]RE[won])");
    let [first, rest] = validation.diagnostics() else {
        panic!("{validation:?}");
    };
    assert_eq!(first.severity(), Severity::Warning);
    assert_eq!(
        rest.to_string(),
        "error: 2 more not listed [too-many-diagnostics]"
    );
    assert!(!validation.is_valid());
}

#[test]
#[cfg(feature = "records")]
fn records_are_converted_and_joined_games_keep_their_lines() {
    let joined = "[Header]\nHdcp=0,6.5\nSize=9\n[Data]\nEE,B1,1,0\nEE,W1,2,0\n(;GM[1]KM[six])";
    let validation = DEFAULT.validate(joined);
    let place = |it: &Diagnostic| (it.code(), it.game(), it.line());
    assert_eq!(
        Vec::from_iter(validation.diagnostics().iter().map(place)),
        [
            ("occupied", Some(1), None),
            ("invalid-value", Some(2), Some(7))
        ]
    );
    assert_eq!(kifu::games(validation.fixed().unwrap()).count(), 2);
}
