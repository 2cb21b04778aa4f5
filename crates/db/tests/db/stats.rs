//! Totals and distributions.

use std::convert::Infallible;

use kifu_db::{Scan, Stats, Tally};
use serde_json::{Value, json};

use crate::folder;

#[test]
fn every_item_is_counted() {
    let long = format!(
        "(;PB[Ann]PW[Ann]DT[1999]RE[W+2.5]{})",
        ";B[aa];W[bb]".repeat(30)
    );
    let short = "(;GM[1]PB[Ann]PW[Bo]DT[2001-02-03]RE[B+R]SZ[9](;B[aa])(;B[bb]))";
    let files = [
        ("a.sgf", &*long),
        ("b.sgf", short),
        ("c.sgf", "(;GM[1]"),
        ("d.sgf", "<html>"),
        ("e.txt", ""),
    ];
    let folder = folder(files);
    let mut stats = Stats::new();
    let Ok(()) = Scan::new([&folder]).run(Tally::read, |item| {
        stats.add(&item);
        Ok::<_, Infallible>(())
    });
    let expected = json!({
        "games": 3, "nodes": 65, "moves": 61, "bytes": long.len() + short.len() + 7, "passed_over": 1,
        "years": {"1999": 1, "2001": 1, "unknown": 1},
        "sizes": {"19x19": 2, "9x9": 1},
        "results": {"B+R": 1, "W+points": 1, "unknown": 1},
        "lengths": {"0-49": 2, "50-99": 1},
        "time_controls": {"unknown": 3},
        "charsets": {"UTF-8": 3},
        "repairs": {"unclosed-game": 1},
        "errors": {"not-sgf": 1},
        "players": {"Ann": 2, "Bo": 1},
        "players_exact": true,
    });
    assert_eq!(
        serde_json::from_slice::<Value>(&stats.to_json()).unwrap(),
        expected
    );
}

#[test]
fn time_controls_past_the_most_are_counted_together() {
    let games: String = (0..5000)
        .chain([7])
        .map(|seconds| format!("(;TM[{seconds}])"))
        .collect();
    let mut stats = Stats::new();
    let Ok(()) = Scan::from_reader("-", std::io::Cursor::new(games)).run(Tally::read, |item| {
        stats.add(&item);
        Ok::<_, Infallible>(())
    });
    let all = stats.distributions();
    let rows = all
        .iter()
        .find(|it| it.name() == "time_controls")
        .unwrap()
        .rows();
    assert_eq!((rows.len(), &rows[0]), (4097, &("7s".to_owned(), 2)));
    assert_eq!(rows[4096], ("others".to_owned(), 904));
}
