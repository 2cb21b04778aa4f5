//! The examples in `docs/`.

use std::fs;

use crate::sandbox::kifu;

fn page(name: &str) -> String {
    let path = format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The cells of each table row.
fn rows(page: &str) -> impl Iterator<Item = Vec<&str>> {
    page.lines()
        .filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |"))
        .map(|row| row.split(" | ").collect())
}

#[test]
fn game_information_is_read_as_the_tables_say() {
    let (page, mut field, mut examples) = (page("game-information"), "", 0);
    for row in rows(&page) {
        let value = row[1].trim_matches('`');
        if row[0] == "Written" {
            field = value;
            continue;
        }
        for written in row[0].split('`').skip(1).step_by(2) {
            let arguments = format!("list - --format jsonl --fields {field}");
            let found = &kifu(&arguments, format!("(;{written})")).rows()[0][field];
            assert_eq!(found.to_string().trim_matches('"'), value, "{written}");
            examples += 1;
        }
    }
    assert!(examples > 50);
}

#[test]
fn each_example_of_a_fault_has_that_fault_alone() {
    let page = page("check");
    let examples: Vec<_> = rows(&page)
        .filter(|row| row.len() == 3 && row[2].starts_with("`("))
        .collect();
    assert!(!examples.is_empty());
    for row in examples {
        let faults = kifu("check - --format jsonl", row[2].trim_matches('`')).rows();
        let codes: Vec<_> = faults.iter().map(|fault| &fault["code"]).collect();
        assert_eq!(codes, [row[0].trim_matches('`')]);
    }
}

#[test]
fn each_code_can_be_ignored() {
    let page = page("check");
    let cells = rows(&page).flatten();
    let quoted = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let is_code = |text: &&str| {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase());
        text.contains('-') && text.split('-').all(is_word)
    };
    let codes: Vec<_> = quoted.filter(is_code).collect();
    assert!(codes.len() > 30);
    kifu(&format!("check - --ignore {}", codes.join(",")), "(;)").clean();
}

#[test]
fn commands_print_what_the_pages_show() {
    for page in ["check", "command", "diagrams", "editing", "search", "trees"].map(page) {
        let sessions: Vec<_> = page.split("$ echo '").skip(1).collect();
        assert!(!sessions.is_empty());
        for session in sessions {
            let (sgf, rest) = session.split_once("' | kifu ").unwrap();
            let (arguments, rest) = rest.split_once('\n').unwrap();
            let shown = rest.split("```").next().unwrap();
            assert_eq!(kifu(arguments, format!("{sgf}\n")).text(), shown);
        }
    }
}
