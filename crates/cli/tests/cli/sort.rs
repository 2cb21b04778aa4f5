//! `--sort`.

use crate::sandbox::{game, kifu};

/// The values of `property`, one a game, as they come out. `_` stands for a game without it.
fn sorted(order: &str, property: &str, values: &str) -> String {
    let game = |value| match value {
        "_" => "(;)".to_owned(),
        _ => format!("(;{property}[{value}])"),
    };
    let games: String = values.split(' ').map(game).collect();
    let run = kifu(&format!("filter - --sort {order}"), games);
    let value = |game| str::split(game, ['[', ']']).nth(1).unwrap_or("_");
    Vec::from_iter(run.clean().lines().map(value)).join(" ")
}

#[test]
fn each_type_has_its_own_order() {
    let ranks = sorted("black_rank", "BR", "1p 9d _ 2k 10k 三段 ? 10d");
    assert_eq!(ranks, "10k 2k 三段 9d 10d 1p _ ?");
    let dates = sorted("date", "DT", "2001/10/1 2001-9-30 2001 1999-12");
    assert_eq!(dates, "1999-12 2001 2001-9-30 2001/10/1");
    assert_eq!(sorted("komi", "KM", "10 -0.5 650 0 -7"), "-7 -0.5 0 650 10");
    assert_eq!(sorted("size", "SZ", "19 9 13"), "9 13 19");
    let results = sorted("result", "RE", "W+R W+10.5 W+2.5 Draw B+T");
    assert_eq!(results, "B+T Draw W+2.5 W+10.5 W+R");
    assert_eq!(sorted("RO", "RO", "final 10 2"), "2 10 final");
    assert_eq!(
        sorted("black", "PB", "Bo 9 Anna 10 Ann"),
        "10 9 Ann Anna Bo"
    );
}

#[test]
fn missing_values_come_last_downwards_too() {
    assert_eq!(sorted("-black", "PB", "_ Ann  Bo Anna"), "Bo Anna Ann _ ");
    assert_eq!(sorted("-black-rank", "BR", "_ 2k 1p 1d"), "1p 1d 2k _");
}

#[test]
fn later_fields_and_then_the_input_decide_ties() {
    let games: String = (0..3000).map(game).collect();
    let mut expected: Vec<usize> = (0..3000).collect();
    expected.sort_by_key(|number| (std::cmp::Reverse(number % 7), number % 20));
    let expected: Vec<_> = expected.iter().map(usize::to_string).collect();
    for flags in ["--sort -black,date -j 1", "--sort=-black --sort date -j 3"] {
        let run = kifu(&format!("list - -f GN --format csv {flags}"), &games);
        assert!(run.clean().lines().skip(1).eq(&expected));
    }
}

#[test]
fn the_limit_counts_the_sorted_games() {
    assert_eq!(sorted("-komi --limit 2", "KM", "1 2 4 3"), "4 3");
}

#[test]
fn an_unknown_field_is_refused() {
    let run = kifu("list - --sort date:desc", "(;)");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("to sort downwards, write -FIELD"));
}
