//! The tables of `docs/recovery.md`, `docs/charsets.md` and `docs/editing.md` are true.

use kifu::{Arena, Charset};

use crate::{RECOVER, recovered, repair_codes};

/// The cells of each row of the table with this header.
fn table(header: &str) -> Vec<Vec<&'static str>> {
    let pages = [
        include_str!("../../docs/recovery.md"),
        include_str!("../../docs/charsets.md"),
        include_str!("../../docs/editing.md"),
    ];
    let lines = pages.into_iter().flat_map(str::lines);
    let rows = lines
        .skip_while(|line| *line != header)
        .skip(2)
        .take_while(|line| !line.is_empty());
    let cells = |row: &'static str| {
        row.split('|')
            .skip(1)
            .map(|cell| cell.trim().trim_matches('`'))
    };
    let rows: Vec<Vec<_>> = rows.map(|row| cells(row).collect()).collect();
    assert!(!rows.is_empty(), "no table under {header}");
    rows
}

/// Replaces each `<D5 5C>` with its bytes.
fn unhex(text: &str) -> Vec<u8> {
    let pieces = text
        .split(['<', '>'])
        .enumerate()
        .flat_map(|(index, piece)| match index % 2 {
            0 => piece.as_bytes().to_vec(),
            _ => piece
                .split(' ')
                .map(|byte| u8::from_str_radix(byte, 16).unwrap())
                .collect(),
        });
    pieces.collect()
}

#[test]
fn each_repair_does_what_its_row_says() {
    for row in table("| Code | Input | Read as |") {
        let (code, input, expected) = (row[0], row[1], row[2].replace("no games", ""));
        assert_eq!(recovered(input), expected, "{code}");
        assert_eq!(repair_codes(input)[0], code);
    }
}

#[test]
fn each_repair_is_the_same_error_when_strict() {
    // Strict reading takes a swallowed game for the text that, by the grammar, it is.
    for row in table("| Code | Input | Read as |")
        .iter()
        .filter(|row| row[0] != "unclosed-value")
    {
        assert_eq!(
            kifu::parse(row[1], &Arena::new()).unwrap_err().code(),
            row[0]
        );
    }
}

#[test]
fn each_input_has_the_games_that_its_row_says() {
    for row in table("| Input | Games | Why |") {
        let count = RECOVER.games(row[0].as_bytes()).count();
        assert_eq!(count.to_string(), row[1], "{}", row[0]);
    }
}

#[test]
fn each_charset_rule_wins_its_row() {
    for row in table("| Rule | Applies when | Input | Charset | Text |") {
        let options = match row[0] {
            "Override" => RECOVER.charset(Charset::from_name(row[3]).unwrap()),
            _ => RECOVER,
        };
        let (input, arena) = (unhex(row[2]), Arena::new());
        let game = options.games(&input).next().unwrap().unwrap();
        assert_eq!(format!("{:?}", game.charset_rule()), row[0]);
        assert_eq!(game.charset().name(), row[3]);
        assert_eq!(
            game.tree(&arena)
                .unwrap()
                .root()
                .get("PB")
                .unwrap()
                .value()
                .text(),
            row[4]
        );
    }
}

#[test]
fn each_charset_fault_is_reported() {
    for row in table("| Code | Input |") {
        assert_eq!(repair_codes(unhex(row[1]))[0], row[0]);
    }
}

#[test]
fn each_name_finds_its_charset() {
    for row in table("| Charset | Also |")
        .iter()
        .filter(|row| row[0] != "Others")
    {
        for name in row[1].split(", ").chain([row[0]]) {
            assert_eq!(
                Charset::from_name(name).map(Charset::name),
                Some(row[0]),
                "{name}"
            );
        }
    }
}

#[test]
fn each_edit_saves_what_its_row_says() {
    for row in table("| Game | Edit | Saved | Why |") {
        let mut document = RECOVER.edit(unhex(row[0])).unwrap();
        let (name, text) = row[1].split_once('=').unwrap();
        document.set(document.root(), name, text).unwrap();
        assert_eq!(document.save().unwrap(), unhex(row[2]), "{}", row[3]);
    }
}
