//! Each file in `tests/cases` gives the games of its clean twin, however it is read.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use kifu::{Arena, ErrorKind, Game, Options};
use serde_json::Value as Json;

type Properties = BTreeMap<String, Vec<String>>;

/// Each node's parent and properties. The order of properties and `CA` do not count.
type Shape = Vec<(Option<usize>, Properties)>;

struct OneByteAtATime<'a>(&'a [u8]);

impl Read for OneByteAtATime<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn shape(game: Game<'_>) -> Shape {
    let arena = Arena::new();
    let nodes = game.tree(&arena).unwrap().nodes().map(|node| {
        let properties = node
            .properties()
            .filter(|property| property.ident() != "CA");
        let properties = properties.map(|property| {
            let values = property.values().map(|value| value.text().into_owned());
            (property.ident().to_string(), values.collect())
        });
        (
            node.parent().map(|parent| parent.index()),
            properties.collect(),
        )
    });
    nodes.collect()
}

/// What is compared of a game that was cut short: its root, and the moves of its main line.
fn outline(shape: &Shape) -> Shape {
    let main_line = (1..shape.len()).take_while(|&index| shape[index].0 == Some(index - 1));
    let moves = main_line
        .map(|index| shape[index].clone())
        .map(|(parent, mut node)| {
            node.retain(|name, _| name == "B" || name == "W");
            (parent, node)
        })
        .filter(|(_, node)| !node.is_empty());
    shape[..1].iter().cloned().chain(moves).collect()
}

fn check(name: &str, case: &Json, mut got: Vec<Shape>, has_repairs: bool) {
    // The twins are tidy, but two of them have names that only recovery accepts.
    let clean = Options::new()
        .recover(true)
        .games(case["clean"].as_str().unwrap().as_bytes());
    let clean: Vec<_> = clean.map(Result::unwrap).collect();
    assert!(
        clean
            .iter()
            .flat_map(Game::repairs)
            .all(|repair| repair.kind() == ErrorKind::IrregularName)
    );
    let expected: Vec<_> = clean.into_iter().map(shape).collect();
    if case["compare"] == "main-line" {
        got = got.iter().map(outline).collect();
    }
    if case["compare"] == "last-games" {
        got.drain(..got.len() - expected.len());
    }
    if !(case["or-warns"] == true && has_repairs) {
        assert_eq!(got, expected, "{name}");
    }
    if let Some(warns) = case["warns"].as_bool() {
        assert_eq!(has_repairs, warns, "repairs of {name}");
    }
}

fn cases(group: &str) -> Vec<(String, Json, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(group);
    let index = std::fs::read(folder.with_extension("json")).unwrap();
    let index: BTreeMap<String, Json> = serde_json::from_slice(&index).unwrap();
    assert_eq!(index.len(), std::fs::read_dir(&folder).unwrap().count());
    let with_bytes = |(name, case)| {
        let bytes = std::fs::read(folder.join(format!("{name}.sgf"))).unwrap();
        (name, case, bytes)
    };
    index.into_iter().map(with_bytes).collect()
}

fn all_cases() -> impl Iterator<Item = (String, Json, Vec<u8>)> {
    ["recovery", "fusion", "charsets", "short-text"]
        .into_iter()
        .flat_map(cases)
}

#[test]
fn through_a_slice() {
    for (name, case, bytes) in all_cases() {
        let mut games = Options::new().recover(true).games(&bytes);
        if name.starts_with("utf16") {
            let error = games.next().unwrap().unwrap_err();
            assert_eq!(error.kind(), ErrorKind::UnsupportedCharset);
            assert!(error.to_string().contains("UTF-16"));
            continue;
        }
        let all: Vec<_> = games.by_ref().map(Result::unwrap).collect();
        let repairs = all
            .iter()
            .flat_map(Game::repairs)
            .chain(games.trailing_repair())
            .count();
        check(
            &name,
            &case,
            all.into_iter().map(shape).collect(),
            repairs > 0,
        );
    }
}

#[test]
fn through_a_stream_that_gives_one_byte_at_a_time() {
    for (name, case, bytes) in all_cases() {
        let mut stream = Options::new()
            .recover(true)
            .game_reader(OneByteAtATime(&bytes));
        let (mut got, mut repairs) = (Vec::new(), 0);
        while let Some(game) = stream.next_game() {
            let game = game.unwrap();
            repairs += game.repairs().count();
            got.push(shape(game));
        }
        check(
            &name,
            &case,
            got,
            repairs > 0 || stream.trailing_repair().is_some(),
        );
    }
}

#[test]
fn strict_reading_chooses_the_same_charsets() {
    for (name, case, bytes) in cases("charsets") {
        let mut stream = kifu::GameReader::new(&bytes[..]);
        let (mut got, mut repairs) = (Vec::new(), 0);
        while let Some(game) = stream.next_game() {
            let game = game.unwrap();
            repairs += game.repairs().count();
            got.push(shape(game));
        }
        check(&name, &case, got, repairs > 0);
    }
}
