//! Games as JSON, events and SGF.

use kifu::{Arena, Error};
use kifu_db::Record;
use kifu_db::encode::{self, Tidy};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::with_record;

fn encoded(
    sgf: impl AsRef<[u8]>,
    encode: impl Fn(&mut Arena, &Record<'_>, &mut Vec<u8>) -> Result<(), Error>,
) -> Vec<u8> {
    let mut output = Vec::new();
    with_record(sgf, |record| encode(&mut Arena::new(), record, &mut output)).unwrap();
    output
}

fn parsed(json: &[u8]) -> Value {
    serde_json::from_slice(json).unwrap()
}

const BRANCHED: &str = r"(;AB[aa][bb]C[a\]b](;B[cc];W[dd])(;B[ee]))";

#[test]
fn flat_json_names_each_parent() {
    let nodes = json!([
        {"parent": null, "properties": {"AB": ["aa", "bb"], "C": ["a]b"]}},
        {"parent": 0, "properties": {"B": ["cc"]}},
        {"parent": 1, "properties": {"W": ["dd"]}},
        {"parent": 0, "properties": {"B": ["ee"]}},
    ]);
    assert_eq!(
        parsed(&encoded(BRANCHED, encode::json)),
        json!({"source": "a.sgf", "game": 1, "nodes": nodes})
    );
}

#[test]
fn nested_json_holds_each_child() {
    let expected = json!({"properties": {"AB": ["aa", "bb"], "C": ["a]b"]}, "children": [
        {"properties": {"B": ["cc"]}, "children": [{"properties": {"W": ["dd"]}, "children": []}]},
        {"properties": {"B": ["ee"]}, "children": []},
    ]});
    assert_eq!(parsed(&encoded(BRANCHED, encode::nested_json)), expected);
}

#[test]
fn a_deep_game_needs_no_stack() {
    const DEPTH: usize = 200_000;
    let deep = "(;".repeat(DEPTH) + &")".repeat(DEPTH);
    let expected = r#"{"properties":{},"children":["#.repeat(DEPTH) + &"]}".repeat(DEPTH) + "\n";
    assert!(encoded(&deep, encode::nested_json) == expected.as_bytes());
}

#[test]
fn events_have_offsets_and_depths() {
    let lines = encoded("(;C[a\nb])", |_, record, output| {
        encode::events(record, output)
    });
    let expected = "# a.sgf, game 1\n0\t1\tStartVariation\n1\t1\tNode\n2\t1\tProperty\tC\n\
                    3\t1\tValue\t\"a\\nb\"\n8\t0\tEndVariation\n";
    assert_eq!(String::from_utf8(lines).unwrap(), expected);
}

#[test]
fn only_a_damaged_game_is_written_afresh() {
    assert_eq!(
        encoded(b"(; PB[Jos\xe9]\r\n;B[pd] )", encode::original),
        b"(; PB[Jos\xe9]\r\n;B[pd] )\n"
    );
    let repaired = encoded(b"(;CA[Latin1]PB[Jos\xe9]", encode::original);
    assert_eq!(repaired, "(;CA[UTF-8]PB[José])\n".as_bytes());
}

#[test]
fn tidying_drops_only_what_it_is_told_to() {
    let tidied = |tidy: Tidy| {
        let sgf = encoded(BRANCHED, |arena, record, output| {
            tidy.encode(arena, record, output)
        });
        String::from_utf8(sgf)
            .unwrap()
            .replace('\n', "")
            .replace("CA[UTF-8]", "")
    };
    assert_eq!(tidied(Tidy::new()), BRANCHED);
    assert_eq!(
        tidied(Tidy::new().strip(["AB", "B"])),
        r"(;C[a\]b](;;W[dd])(;))"
    );
    assert_eq!(
        tidied(Tidy::new().main_line(true)),
        r"(;AB[aa][bb]C[a\]b];B[cc];W[dd])"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_survives_json_with_no_raw_control_character(characters: Vec<char>) {
        let text: String = characters.into_iter().filter(|c| !"\\]\r\t\x0b\x0c".contains(*c)).collect();
        let line = String::from_utf8(encoded(format!("(;C[{text}])"), encode::nested_json))?;
        prop_assert_eq!(&parsed(line.as_bytes())["properties"]["C"][0], &text);
        prop_assert!(!line.trim_end().contains(char::is_control));
    }
}
