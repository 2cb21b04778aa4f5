//! `kifu check`.

use serde_json::json;

use crate::sandbox::{Run, Sandbox, game, kifu};

#[test]
fn a_fault_comes_with_its_place_an_excerpt_and_the_counts() {
    let run = Sandbox::new()
        .with("a.sgf", "(;B[pd])\n(;SZ[9]\n;B[ee];W[ee];W[aa])\n")
        .run("check a.sgf");
    let expected = "\
error[occupied]: move 2, White E5, is on a stone
 --> a.sgf:3:9
  |
3 | ;B[ee];W[ee];W[aa])
  |         ^^^^ game 2

warning[out-of-turn]: move 3, White A9, follows a move of the same colour
 --> a.sgf:3:15
  |
3 | ;B[ee];W[ee];W[aa])
  |               ^^^^ game 2

1  error    occupied
1  warning  out-of-turn
Checked 2 games, 1 with faults: 1 error, 1 warning.
";
    assert_eq!((run.text(), run.status, &*run.stderr), (expected, 1, ""));
}

#[test]
fn sound_games_and_warnings_pass() {
    assert_eq!(
        kifu("check -", game(1)).clean(),
        "Checked 1 game: no faults.\n"
    );
    assert_eq!(kifu("check - --format jsonl", game(1)).clean(), "");
    for sgf in ["(;HA[2];W[aa])", "(;GM[21];b[a1])", ""] {
        assert!(
            kifu("check -", sgf)
                .clean()
                .ends_with("0 errors, 1 warning.\n"),
            "{sgf}"
        );
    }
}

#[test]
fn json_lines_hold_repairs_findings_and_errors_in_order() {
    let sandbox = Sandbox::new()
        .with("in/a \"1\".sgf", "junk(;KM[x]C;B[aa];W[aa])tail")
        .with("in/b.sgf", "<html>")
        .with("in/c.zip", "PK\x03\x04");
    let run = sandbox.run("check in --format jsonl");
    let rows = run.rows();
    let brief =
        |row: &serde_json::Value| json!([row["code"], row["game"], row["column"], row["move"]]);
    assert_eq!(
        json!(rows[..6].iter().map(brief).collect::<Vec<_>>()),
        json!([
            ["text-outside-game", 1, 1, null],
            ["invalid-value", 1, 9, null],
            ["missing-value", 1, 12, null],
            ["occupied", 1, 21, 2],
            ["text-outside-game", 1, 26, null],
            ["not-sgf", 1, 1, null],
        ])
    );
    assert!(rows[0]["source"].as_str().unwrap().ends_with("a \"1\".sgf"));
    assert!(
        rows[6]["game"].is_null() && rows[6]["line"].is_null() && rows[6]["severity"] == "error"
    );
    assert_eq!((run.status, rows.len(), &*run.stderr), (1, 7, ""));
}

#[test]
fn strict_reading_stops_a_game_at_its_first_fault() {
    let run = kifu(
        "check - --strict --format short",
        "(;C;B[aa];W[aa])(;B[aa];W[aa])",
    );
    let codes: Vec<_> = run
        .text()
        .lines()
        .filter_map(|line| line.strip_suffix(']')?.rsplit('[').next())
        .collect();
    assert_eq!((codes, run.status), (vec!["missing-value", "occupied"], 1));
}

#[test]
fn an_excerpt_is_short_and_harmless_on_a_megabyte_line() {
    let padding = "\u{1b}[2J\u{9b}棋".repeat(60_000);
    let run = kifu(
        "check -",
        format!("(;C[{padding}]KM[{padding}];B[aa];W[aa]C[{padding}])"),
    );
    assert!(
        run.text().len() < 1000 && run.text().contains(":1:360008\n"),
        "{}",
        run.text()
    );
    assert!(!run.text().contains(|c: char| c.is_control() && c != '\n'));
    assert!(!run.text().contains(char::REPLACEMENT_CHARACTER));
}

#[test]
fn an_excerpt_is_decoded_from_a_characters_start() {
    for length in 100..102 {
        let comment = b"\xce\xa7\xc6\xe5".repeat(20);
        let sgf = [
            b"(;CA[GBK]C[",
            &b"x".repeat(length)[..],
            &comment,
            b"]KM[\xc1\xf9])",
        ]
        .concat();
        assert!(kifu("check -", sgf).text().contains("围棋围棋]KM[六])"));
    }
}

#[test]
fn rules_and_ignored_codes_change_the_verdict() {
    let suicide = "(;SZ[3]AB[aa]AW[ab][bb][ca];B[ba])";
    let statuses = ["", "--rules nz", "--ignore ko,suicide", "--rules golf"]
        .map(|flags| kifu(&format!("check - {flags}"), suicide).status);
    assert_eq!(statuses, [1, 0, 0, 2]);
}

#[test]
fn a_flood_is_cut_short_and_still_counted() {
    let sgf = format!("(;{})", ";B[zz];W[zz]".repeat(1000));
    let rows = kifu("check - --format jsonl", &sgf).rows();
    assert_eq!(
        (rows.len(), &rows[100]["code"]),
        (101, &json!("too-many-findings"))
    );
    assert!(
        kifu("check - --format counts", &sgf)
            .text()
            .starts_with("2,000  error    off-board\nChecked")
    );
}

#[test]
fn a_habit_does_not_bury_a_rare_fault() {
    let sgf = "(;GM[1];B[aa];B[bb])".repeat(500) + "(;GM[1];B[aa];W[aa])";
    let text = kifu("check -", &sgf);
    let shown = |run: &Run, code| run.text().matches(code).count();
    assert_eq!(
        (shown(&text, "[out-of-turn]"), shown(&text, "[occupied]")),
        (3, 1)
    );
    assert!(text.text().contains("497 more faults like those above"));
    assert!(text.text().contains("500  warning  out-of-turn"));
    assert_eq!(
        shown(&kifu("check - --format short", &sgf), "[out-of-turn]"),
        500
    );
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    let damaged = |number| {
        if number % 50 == 0 {
            game(number).replace("W[dp])", "W[zz]")
        } else {
            game(number)
        }
    };
    let sandbox = Sandbox::new().with("a.sgf", (0..3000).map(damaged).collect::<String>());
    let [one, four] = [1, 4].map(|jobs| sandbox.run(&format!("check a.sgf -j {jobs}")));
    assert!(
        one == four
            && one
                .text()
                .ends_with("3,000 games, 60 with faults: 120 errors, 0 warnings.\n")
    );
}
