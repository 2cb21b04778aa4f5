//! Games as JSON, events and SGF.

use kifu::{Arena, Charset, Error, Options, Writer};
use kifu_db::Record;
use kifu_db::encode::{self, Dump, Tidy};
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

type Encode = fn(&mut Arena, &Record<'_>, &mut Vec<u8>) -> Result<(), Error>;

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
fn an_original_declares_the_charset_that_it_is_in() {
    let original = |sgf: &[u8], forced: Option<&str>| {
        let forced = forced.map(|name| Charset::from_name(name).unwrap());
        let options = forced.map_or_else(Options::new, |charset| Options::new().charset(charset));
        let mut reader = options.game_reader(sgf);
        let record = Record::new("a.sgf", reader.next_game().unwrap().unwrap());
        let mut output = Vec::new();
        encode::original(&mut Arena::new(), &record, &mut output).unwrap();
        output.trim_ascii().escape_ascii().to_string()
    };
    let utf16 = |text: &str| -> Vec<u8> {
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        units.flat_map(u16::to_le_bytes).collect()
    };
    #[rustfmt::skip]
    let cases: [(&[u8], _, &[u8]); 11] = [
        (&utf16("(; CA[UTF-16] PB[é])"), None, "(; CA[UTF-8] PB[é])".as_bytes()),
        (&utf16("(;CA[Unicode])"), None, b"(;CA[UTF-8])"),
        ("\u{feff}(;PB[王]CA[GBK])".as_bytes(), None, "(;PB[王]CA[UTF-8])".as_bytes()),
        ("\u{feff}(;PB[王])".as_bytes(), None, "(;PB[王])".as_bytes()),
        (b"\xef\xbb\xbf(;PB[\xe9])", None, b"(;CA[UTF-8]PB[\xe9])"),
        (b"(;CA[UTF-8]PB[Jos\xe9])", None, b"(;CA[UTF-8]PB[Jos\xe9])"),
        (b"(;CA[UTF-8]RE[\xba\xda\xd6\xd0\xc5\xcc\xca\xa4])", None, b"(;CA[GBK]RE[\xba\xda\xd6\xd0\xc5\xcc\xca\xa4])"),
        (b"(;CA[Latin1]PB[\xdf\xed])", Some("cp1251"), b"(;CA[windows-1251]PB[\xdf\xed])"),
        (b"(;PB[\xdf\xed];CA[x])", Some("cp1251"), b"(;CA[windows-1251]PB[\xdf\xed];CA[x])"),
        (b"(;CA[gb2312]PB[\xcd\xf5])", None, b"(;CA[gb2312]PB[\xcd\xf5])"),
        (b"(;CA[gb2312]PB[Wang])", None, b"(;CA[gb2312]PB[Wang])"),
    ];
    for (sgf, forced, expected) in cases {
        assert_eq!(original(sgf, forced), expected.escape_ascii().to_string());
    }
}

#[test]
fn a_huge_game_is_written_in_pieces_and_alike() {
    for root in ["AP[a]", "AP[a]AP[b]"] {
        let sgf = format!("(;{root}(;B[aa]){}(;B[bb]))", " ".repeat(9 << 20));
        let forms: [(_, Encode); 3] = [
            (Dump::Json, encode::json),
            (Dump::NestedJson, encode::nested_json),
            (Dump::Events, |_, record, output| {
                encode::events(record, output)
            }),
        ];
        for (dump, whole) in forms {
            let in_pieces = encoded(&sgf, |arena, record, output| {
                let huge = dump.encode(arena, record, output)?.unwrap();
                huge.write(output).map(Ok).unwrap()
            });
            assert_eq!(in_pieces, encoded(&sgf, whole));
        }
    }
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
    fn events_are_encoded_as_the_tree_is(
        sgf in r"\(;(\(;|\(;|\)|;|(B|AB|AddBlack|C|CA|b1)(\[(aa|x\n)?\]){1,2}){0,24}\)"
    ) {
        let (written, nodes) = with_record(&sgf, |record| {
            let arena = Arena::new();
            let tree = record.tree(&arena).unwrap();
            let mut writer = Writer::new(Vec::new()).declare_utf8(true);
            writer.write_tree(&tree).unwrap();
            let nodes = tree.nodes().map(|node| {
                let properties = node.properties().map(|property| {
                    let values = property.values().map(|value| value.text());
                    (property.ident().to_string(), Value::from_iter(values))
                });
                let parent = node.parent().map(|parent| parent.index());
                json!({"parent": parent, "properties": Value::from_iter(properties)})
            });
            (writer.into_inner(), Value::from_iter(nodes))
        });
        let tidied = encoded(&sgf, |arena, record, output| Tidy::new().encode(arena, record, output));
        prop_assert_eq!(String::from_utf8(tidied)?, String::from_utf8(written)?);
        prop_assert_eq!(&parsed(&encoded(&sgf, encode::json))["nodes"], &nodes);

        let (mut flattened, mut stack) = (vec![], vec![(None, parsed(&encoded(&sgf, encode::nested_json)))]);
        while let Some((parent, node)) = stack.pop() {
            let children = node["children"].as_array().unwrap().iter().rev();
            stack.extend(children.map(|child| (Some(flattened.len()), child.clone())));
            flattened.push(json!({"parent": parent, "properties": node["properties"]}));
        }
        prop_assert_eq!(json!(flattened), nodes);
    }

    #[test]
    fn any_text_survives_json_with_no_raw_control_character(characters: Vec<char>) {
        let text: String = characters.into_iter().filter(|c| !"\\]\r\t\x0b\x0c".contains(*c)).collect();
        let line = String::from_utf8(encoded(format!("(;C[{text}])"), encode::nested_json))?;
        prop_assert_eq!(&parsed(line.as_bytes())["properties"]["C"][0], &text);
        prop_assert!(!line.trim_end().contains(char::is_control));
    }
}
