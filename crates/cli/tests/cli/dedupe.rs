//! `kifu dedupe`.

use serde_json::json;

use crate::sandbox::{Sandbox, game, kifu};

/// Twenty moves along two rows, after this root.
fn long(root: &str, rows: [char; 2]) -> String {
    let moves = ('a'..='j').map(|column| format!(";B[{column}{}];W[{column}{}]", rows[0], rows[1]));
    format!("(;{root}{})\n", moves.collect::<String>())
}

fn database() -> Sandbox {
    let first = long("PB[Ann]KM[7.5]RE[B+R]", ['c', 'd']) + &long("PB[Bo]", ['c', 'e']) + &game(1);
    let second = game(1) + &long("PB[Ann\u{1b}]KM[375]RE[B+T]", ['q', 'p']);
    Sandbox::new().with("a.sgf", first).with("b.sgf", second)
}

#[test]
fn the_first_copy_is_kept_in_its_own_bytes() {
    let sandbox = database();
    assert_eq!(
        sandbox.run("dedupe a.sgf b.sgf a.sgf").noted(),
        sandbox.read("a.sgf")
    );
}

#[test]
fn a_damaged_game_is_written_repaired_and_matches_its_whole_copy() {
    let whole = long("GM[1]", ['c', 'd']);
    let run = kifu("dedupe -", whole.replace(')', "") + &whole);
    assert_eq!(
        kifu("list - --strict --fields moves --format csv", &run.stdout).noted(),
        "moves\n20\n"
    );
}

#[test]
fn the_report_lists_groups_and_disagreements() {
    let sandbox = database();
    let run = sandbox.run("dedupe a.sgf b.sgf --report");
    let lines: Vec<_> = run.noted().lines().collect();
    assert!(
        lines[0].ends_with(": 2 games") && lines.len() == 9,
        "{lines:?}"
    );
    assert_eq!(
        lines[1..4],
        [
            "  kept  a.sgf, game 1, black Ann, komi 7.5, result B+R",
            r"  copy  b.sgf, game 2, black Ann\u{1b}, komi 7.5, result B+T",
            "  they disagree on black, result",
        ]
    );
}

#[test]
fn the_report_can_be_json_beside_the_games() {
    let sandbox = database();
    let rows = sandbox
        .run("dedupe a.sgf b.sgf --report --format jsonl -o unique.sgf")
        .rows();
    assert_eq!(sandbox.read("unique.sgf"), sandbox.read("a.sgf"));
    assert_eq!(
        json!([rows[0]["disagree"], rows[1]["disagree"]]),
        json!([["black", "result"], []])
    );
    assert_eq!(
        rows[1]["games"][1],
        json!({
            "source": "b.sgf", "game": 1, "kept": false, "black": "player 1", "white": null,
            "date": "2001", "komi": null, "result": "B+R", "comments": 0, "variations": 0, "markup": 0,
        })
    );
    let listed = sandbox
        .run("list a.sgf --fields fingerprint --format jsonl")
        .rows();
    assert_eq!(rows[0]["fingerprint"], listed[0]["fingerprint"]);
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    let sandbox = Sandbox::new().with(
        "a.sgf",
        (0..3000).map(|n| game(n % 700)).collect::<String>(),
    );
    for (flags, lines) in [("", 700), ("--report --format jsonl", 700)] {
        let [one, four] =
            [1, 4].map(|jobs| sandbox.run(&format!("dedupe a.sgf {flags} -j {jobs}")));
        assert!(one == four && one.noted().lines().count() == lines);
    }
}

fn near_cases() -> serde_json::Map<String, serde_json::Value> {
    serde_json::from_str(include_str!("../cases/near.json")).unwrap()
}

fn check_case(name: &str, case: &serde_json::Value, flags: &str) {
    let [one, four] = [1, 4].map(|jobs| {
        let command = format!("dedupe - {flags} -j {jobs}");
        kifu(&command, case["sgf"].as_str().unwrap())
    });
    let rows = kifu("list - --fields GN --format jsonl", one.noted()).rows();
    let kept: Vec<_> = rows.iter().map(|row| &row["GN"]).collect();
    assert!(json!(kept) == case["kept"] && one == four, "{name}");
}

#[test]
fn near_copies_are_joined_and_the_longest_is_kept() {
    for (name, case) in near_cases() {
        check_case(&name, &case, "--near");
    }
}

#[test]
fn the_copy_that_holds_all_of_the_other_is_kept() {
    let cases: serde_json::Map<_, _> =
        serde_json::from_str(include_str!("../cases/copies.json")).unwrap();
    for (name, case) in cases {
        check_case(&name, &case, case["flags"][0].as_str().unwrap_or(""));
    }
}

fn commentaries() -> String {
    let roots = [
        "PB[Ann]DT[2001]",
        "PB[Ann]DT[2001]C[slow]",
        "PB[Ann]DT[2002]C[fast]",
        "PB[Bo]DT[2003]",
    ];
    let games = roots.map(|root| long(root, ['c', 'd'])).concat();
    games.replacen(";W[jd])", "(;W[jd])(;W[ss]N[a]))", 3)
}

#[test]
fn the_last_line_says_what_was_dropped_and_what_was_kept_twice() {
    assert_eq!(
        kifu("dedupe -", commentaries()).stderr,
        "note: kept 3 of 4 games and dropped 1 copy; kept 1 copy with other comments, markup or \
         variations; kept 1 game with another's moves but other players, date or winner\n"
    );
    for flags in ["", "--near", "--report"] {
        assert_eq!(
            kifu(&format!("dedupe - --moves-only {flags}"), commentaries()).stderr,
            "note: kept 1 of 4 games and dropped 3 copies\n"
        );
    }
}

#[test]
fn the_report_compares_dates_comments_and_variations() {
    let run = kifu("dedupe - --report", commentaries());
    assert_eq!(
        run.noted().lines().skip(1).collect::<Vec<_>>(),
        [
            "  kept  -, game 2, black Ann, date 2001, comments 1, variations 1, markup 1",
            "  kept  -, game 3, black Ann, date 2002, comments 1, variations 1, markup 1",
            "  kept  -, game 4, black Bo, date 2003",
            "  copy  -, game 1, black Ann, date 2001, variations 1, markup 1",
            "  they disagree on black, date, comments, variations, markup",
            "",
        ]
    );
}

#[test]
fn the_report_of_near_copies_has_lengths_and_differences() {
    let cases = near_cases();
    let sgf = |name: &str| cases[name]["sgf"].as_str().unwrap();
    let games = [
        sgf("one record stops earlier"),
        sgf("two moves change places"),
    ]
    .concat();
    let sandbox = Sandbox::new().with("a.sgf", games);
    let run = sandbox.run("dedupe a.sgf --near --report -o a.sgf");
    assert_eq!(
        run.noted().lines().skip(1).collect::<Vec<_>>(),
        [
            "  kept  a.sgf, game 2, moves 127",
            "  copy  a.sgf, game 1, moves 100, differences 0",
            "  copy  a.sgf, game 3, moves 127, differences 0",
            "  copy  a.sgf, game 4, moves 127, differences 2",
            "  they disagree on moves",
            "",
        ]
    );
    assert_eq!(sandbox.read("a.sgf").lines().count(), 1);
}
