//! Editing files, and the tables of replacements.

use std::fs;

use kifu_db::Scan;
use kifu_db::edit::{Editor, Edits, Notice, Table};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::folder;

fn editor(scan: Scan) -> Editor {
    Editor::new(scan, Edits::default().set("PB", "李𠮷").unwrap())
}

/// `%` stands for half a surrogate pair.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let damage = |unit| {
        if unit == u16::from(b'%') {
            0xDC00
        } else {
            unit
        }
    };
    text.encode_utf16().map(damage).flat_map(to_bytes).collect()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The repeats put the ends of pieces inside games, text and characters.
    #[test]
    fn only_the_value_changes_in_any_encoding(
        parts in prop::collection::vec((0..8usize, 1..4000usize), 1..8),
        encoding in 0..3,
        jobs in 1..3usize,
    ) {
        const PARTS: [&str; 8] = [
            "(;CA[UTF-8]PB [@]C[𠮷%é];B[aa])", "(;CA[UTF-8]PB[李𠮷]\r\n;B[bb]C[%])", "\r\n", " \t",
            "a note on 𠮷, % and 棋, between two games\n", "\u{feff}", ")", "(;CA[UTF-8]PB[@])",
        ];
        let body: String = parts.iter().map(|&(part, times)| PARTS[part].repeat(times)).collect();
        let stored = |name| {
            let text = format!("\u{feff}{}{body}", PARTS[1]).replace('@', name);
            match encoding {
                0 => text.into_bytes(),
                1 => utf16(&text, u16::to_le_bytes),
                _ => utf16(&text, u16::to_be_bytes),
            }
        };
        let folder = folder([("a.sgf", stored("Ann"))]);
        let totals = editor(Scan::new([&folder]).jobs(jobs)).in_place(|_| Ok(()))?;
        prop_assert_eq!(totals.games, body.matches('@').count() as u64);
        prop_assert!(fs::read(folder.path().join("a.sgf"))? == stored("李𠮷"));
    }
}

#[test]
fn a_file_that_changes_meanwhile_is_not_replaced() {
    let folder = folder([("a.sgf", "(;PB[Ann])")]);
    let (path, mut errors) = (folder.path().join("a.sgf"), Vec::new());
    let totals = editor(Scan::new([&folder])).in_place(|notice| {
        match notice {
            Notice::Refused { refusal, .. } => errors.push(refusal.to_string()),
            _ => fs::write(&path, "(;PB[Ann];B[pd])")?,
        }
        Ok(())
    });
    assert_eq!((totals.unwrap().games, errors.len()), (0, 1));
    assert!(errors[0].contains("changed since it was read"));
    assert_eq!(fs::read(&path).unwrap(), b"(;PB[Ann];B[pd])");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    let texts = [
        "Ann,\"Lee, Ann\"\nJosé,李\n",
        "\u{feff}\"Ann\",\"Lee, Ann\"\r\n\r\n,\r\nJose\u{301},李",
        "Ann;Lee, Ann;;\rJosé;李;;\r;;;\r",
        " Ann \t Lee, Ann\nJosé\t李\nAnn\tLee, Ann\n",
        "Ann,\"Lee, Ann\",a note\nJosé,李\n",
        "Ann;Lee, Ann;\nJosé;李;seen twice, in 2001;x\n",
        "sep=|\r\nAnn|Lee, Ann\r\nJosé|李\r\n",
    ];
    let wide = utf16("\u{feff}Ann\tLee, Ann\r\nJosé\t李\r\n", u16::to_le_bytes);
    for bytes in texts.map(str::as_bytes).into_iter().chain([&wide[..]]) {
        let table = Table::parse(bytes).unwrap();
        let found = ["Ann", "José", "ann"].map(|old| table.get(old));
        assert_eq!(found, [Some("Lee, Ann"), Some("李"), None]);
    }
}

#[test]
fn one_row_is_enough_to_tell_the_delimiter() {
    for (text, old, new) in [
        ("Ann;Lee, Ann", "Ann", "Lee, Ann"),
        ("Go\u{a0}Seigen,Wu", "Go Seigen", "Wu"),
        ("Ann,\"Lee; Ann\"", "Ann", "Lee; Ann"),
        ("\"'=x=\",\"a \"\"b\"\"\"", "=x=", "a \"b\""),
    ] {
        assert_eq!(Table::parse(text.as_bytes()).unwrap().get(old), Some(new));
    }
}

#[test]
fn a_table_in_doubt_is_refused_with_its_line() {
    for (bytes, message) in [
        (
            &b"a,b\n\nJos\xE9,c"[..],
            "line 3: this is not text in UTF-8",
        ),
        (b"PK\x03\x04\x14\0", "line 1: this is not text in UTF-8"),
        (b"a,b\r\n\r\nc,\r\n", "line 3: 'c' has no new value"),
        (
            b"sep=,\na,Lee, Ann",
            "line 2: expected an old and a new value, not 3",
        ),
        (b"a,b\nc,\"d\ne,f", "line 2: a quotation mark is not closed"),
        (b"a,b\na,c", "line 2: 'a' has another new value on line 1"),
        (
            b"Lee, Ann,b",
            "line 1: expected an old and a new value, not 3",
        ),
        (b"a,,note", "line 1: 'a' has no new value"),
        (b"a,b;c", "both commas and semicolons"),
        (b"\n", "the table has no rows"),
    ] {
        let error = Table::parse(bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_table_past_its_limit_is_refused() {
    let error = Table::parse(&vec![b'\n'; Table::MAX_LINES + 1]).unwrap_err();
    assert_eq!(error.to_string(), "a table may have up to 7,000,000 lines");
}

#[test]
fn the_seeds_of_the_fuzz_targets_pass() {
    kifu_checks::seeds("table")
        .iter()
        .for_each(|seed| kifu_checks::table::check(seed));
    kifu_checks::seeds("name")
        .iter()
        .for_each(|seed| kifu_checks::name::check(seed));
    kifu_checks::seeds("rewrite")
        .iter()
        .for_each(|seed| kifu_checks::rewrite::check(seed));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_rewritten_file_is_unchanged_or_whole(choices in prop::collection::vec(any::<u8>(), 0..80)) {
        kifu_checks::rewrite::check(&choices);
    }

    #[test]
    fn any_text_passes_their_checks(
        text in "([a é'=./:\\\\,;\"\t\r\n\u{1b}\u{feff}]|sep=|nul|棋{70}){0,12}",
        template in "([a. /}]|\\{black\\}|\\{C\\}){1,6}",
    ) {
        kifu_checks::table::check(text.as_bytes());
        kifu_checks::name::check(format!("{template}\n(;PB[{text}]C[{text}])").as_bytes());
    }
}
