//! `kifu search`, and `--pattern` on the other commands.

use serde_json::json;

use crate::sandbox::{Sandbox, game, kifu};

const STAR: &str = "+------\n|......\n|......\n|......\n|...X..\n|......\n|......\n";

/// The first two approach a star point from either side, and the third leaves two alone.
const GAMES: &str = "\
(;DT[1990]RE[W+R];B[pd];W[qf])
(;DT[2001]RE[W+R];B[jj];W[dp];W[kk];B[fq])
(;DT[2020];B[dd];W[pp])
(;SZ[9];B[ee])
(;GM[2];B[dd])
(;B[dd];W[jj];B[fc])
";

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("star.txt", STAR)
        .with("games.sgf", GAMES)
}

#[test]
fn json_has_every_next_move_in_the_pattern_s_orientation_and_colours() {
    let run = sandbox().run("search games.sgf --pattern star.txt --format json");
    run.clean();
    let expected = json!({"searched": 6, "games": 4, "hits": 5, "next": [
        {"player": "W", "row": 2, "column": 5, "hits": 2, "wins": 1, "losses": 1, "at_once": 1,
         "first_year": 1990, "last_year": 2001, "point": "F17"},
        {"player": "B", "row": 2, "column": 5, "hits": 1, "wins": 0, "losses": 0, "at_once": 0,
         "first_year": null, "last_year": null, "point": "F17"},
    ]});
    assert_eq!(run.rows(), [expected]);
}

#[test]
fn text_has_the_diagram_above_the_table() {
    let expected = "\
+-------------
| . . . . . .
| . . . . . .
| . . . . . a
| . . . X . .
| . . . . . .
| . . . . . .

5 hits in 4 of 6 games

   Next move  Hits  Share  Win rate  At once      Years
a  White F17     2  40.0%     50.0%    50.0%  1990-2001
a  Black F17     1  20.0%         -     0.0%          -
   No move       2  40.0%
";
    let run = sandbox().run("search games.sgf --pattern star.txt");
    assert_eq!(run.clean(), expected);
}

#[test]
fn rare_moves_share_a_row() {
    let games: String = ('a'..='s').map(|at| format!("(;B[pc];W[{at}q])")).collect();
    let run = kifu("search - --moves-played Q17", games);
    let lines: Vec<_> = run.clean().lines().rev().take(2).collect();
    assert!(
        lines[0].starts_with("   7 other moves     7  36.8%"),
        "{lines:?}"
    );
    assert!(lines[1].starts_with("l  White M3"), "{lines:?}");
}

#[test]
fn the_extension_chooses_the_format() {
    let sandbox = sandbox();
    for (name, start) in [("a.svg", "<svg"), ("a.JSON", "{"), ("a.txt", "+---")] {
        let arguments = format!("search games.sgf --pattern star.txt -o {name}");
        sandbox.run(&arguments).clean();
        assert!(sandbox.read(name).starts_with(start), "{name}");
    }
    assert!(sandbox.read("a.svg").contains(">1990-2001</text>"));
}

#[test]
fn selection_flags_apply() {
    let totals = |flags: &str| {
        let arguments = format!("search games.sgf --pattern star.txt --format json {flags}");
        let found = sandbox().run(&arguments).rows().remove(0);
        ["games", "hits"].map(|total| found[total].as_u64().unwrap())
    };
    assert_eq!(totals("--no-swap"), [3, 3]);
    assert_eq!(totals("--since 2000"), [2, 3]);
    assert_eq!(totals("--since 2000 --invert"), [2, 2]);
    assert_eq!(totals("--where matched_at~2"), [1, 1]);
    // The limit counts the games that have a hit, as it does for any other command.
    assert_eq!(totals("--limit 4"), [4, 5]);
}

#[test]
fn other_commands_select_by_a_pattern() {
    let list = |flags: &str| {
        let arguments = format!("list games.sgf --format csv -f game,matched_at {flags}");
        sandbox().pipe(&arguments, STAR).clean().replace('\n', " ")
    };
    assert_eq!(
        list("--pattern star.txt"),
        "game,matched_at 1,1 2,2 3,1 6,1 "
    );
    assert_eq!(
        list("--pattern - --no-swap"),
        "game,matched_at 1,1 3,1 6,1 "
    );
    assert_eq!(list("--pattern - --invert"), "game,matched_at 4, 5, ");
    assert_eq!(list("--moves-played Q4,D16"), "game,matched_at 3,2 ");
    assert_eq!(list("--moves-played E5 --size 9"), "game,matched_at 4,1 ");
}

#[test]
fn the_order_of_a_pattern_s_moves_counts() {
    let games = "(;B[pp];W[dd];B[jj];W[qq];B[qp])(;B[cc];W[dd];B[dc])(;W[dd];B[cc];B[cd])";
    let sandbox = Sandbox::new().with("games.sgf", games);
    let sandbox = sandbox.with("p.txt", "+----\n|....\n|....\n|..2.\n|...1");
    let list = |flags: &str| {
        let arguments = "list games.sgf --pattern p.txt --format csv -f game,matched_at";
        let run = sandbox.run(&format!("{arguments} {flags}"));
        Vec::from_iter(run.clean().lines().skip(1)).join(" ")
    };
    assert_eq!(list(""), "1,4 3,2");
    assert_eq!(list("--any-order"), "1,4 2,2 3,2");
    assert_eq!(list("--no-swap"), "1,4");
    assert_eq!(list("--to-play white"), "3,2");
    assert_eq!(list("--any-order --to-play W"), "2,2 3,2");
    assert_eq!(list("--moves-played C16"), "1,5");
    assert_eq!(list("--moves-played W,D17"), "3,3");
    assert_eq!(list("--moves-played W,D17 --any-order"), "2,3 3,3");
    let text = sandbox.run("search games.sgf --pattern p.txt");
    assert!(text.clean().contains("After Black D16, White C17\n2 hits"));
}

#[test]
fn a_value_with_a_line_break_is_the_diagram() {
    let sandbox = sandbox();
    let list = |diagram: &str| {
        let mut command = sandbox.command("list games.sgf -f game --format csv --pattern");
        command.arg(diagram).output().unwrap()
    };
    assert_eq!(list("--\n..\n..\n..\n..\nX.").stdout, b"game\n4\n");
    assert!(list("X\nK").stderr.starts_with(b"error: --pattern:2:1: "));
}

#[test]
fn a_game_is_followed_on_the_board_and_in_each_corner() {
    let games = "(;SZ[7];B[bb];W[ff];B[fb])(;SZ[7];W[bf];B[fb];W[ff];W[gb])(;SZ[7];B[cc])(;B[bb])";
    let sandbox = Sandbox::new().with("games.sgf", games);
    let sandbox = sandbox.with("mine.sgf", "(;SZ[7];B[fb];W[bf];B[dd];W[ga])");
    let expected = "\
The position after move 2 is in 2 of 4 games

             Leaves at     Games  Played instead
Whole board    3 Black D4      2  F2 (2)
Upper left   never             3  -
Upper right    4 White G7      2  G6 (1)
Lower left   never             2  -
Lower right  never             3  -
";
    let run = sandbox.run("search games.sgf --follow mine.sgf");
    assert!(run.clean().ends_with(expected), "{}", run.text());
    let sandbox =
        (sandbox.with("large.sgf", "(;SZ[13];B[dd])")).with("setup.sgf", "(;SZ[7]AB[aa];W[dd])");
    let follow = |name| sandbox.run(&format!("search games.sgf --follow {name}.sgf"));
    let none = "None of 4 games starts as this one does, on a board of 13x13\n";
    assert!(follow("large").clean().ends_with(none));
    assert!(
        follow("setup")
            .clean()
            .contains("Upper left   the start      0  -")
    );
    let board = |flags: &str| {
        let run = sandbox.run(&format!(
            "search games.sgf --follow mine.sgf --format json {flags}"
        ));
        let board = &run.rows()[0]["board"];
        json!([board["move"], board["point"], board["games_by_move"]])
    };
    assert_eq!(board(""), json!([3, "D4", [3, 2, 2, 0, 0]]));
    assert_eq!(board("--no-swap"), json!([3, "D4", [3, 1, 2, 0, 0]]));
    assert_eq!(board("mine.sgf"), json!([null, null, [4, 3, 3, 1, 1]]));
}

#[test]
fn a_wrong_pattern_is_wrong_usage() {
    let sandbox = sandbox().with("bad.txt", "+---\r\n|.X.\r\n|.K.\r\n");
    for (arguments, message) in [
        ("search games.sgf", "--pattern FILE or --moves-played"),
        (
            "stats games.sgf --pattern bad.txt",
            "bad.txt:3:3: 'K' is no",
        ),
        (
            "search games.sgf --pattern gone.txt",
            "--pattern: gone.txt: ",
        ),
        (
            "search games.sgf --pattern games.sgf",
            "games.sgf:2:1: a second",
        ),
        (
            "search games.sgf --moves-played I5",
            "\"I5\": expected a point",
        ),
        ("search - --pattern -", "only once"),
        ("list games.sgf --no-swap", "--pattern"),
        (
            "search games.sgf --pattern star.txt --moves-played D4",
            "outside the pattern, which is from A19 to F14",
        ),
        ("list games.sgf --to-play B", "--pattern"),
        (
            "search games.sgf --follow star.txt --any-order",
            "--pattern",
        ),
        ("list games.sgf --pattern star.txt --to-play X", "B or W"),
        ("search games.sgf --follow games.sgf", "more than one game"),
        ("search games.sgf --follow gone.sgf", "--follow: gone.sgf"),
        ("search games.sgf --follow star.txt", "--follow: star.txt"),
        ("search - --follow -", "only once"),
        ("search games.sgf --follow - -o a.svg", "text or JSON"),
        (
            "search games.sgf --follow bad.txt -o bad.txt",
            "would be lost",
        ),
        (
            "search games.sgf --pattern star.txt -o a.png",
            "does not write .png",
        ),
    ] {
        let run = sandbox.run(arguments);
        assert_eq!((run.status, run.text()), (2, ""), "{arguments}");
        assert!(run.stderr.contains(message), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn any_number_of_jobs_gives_the_same_output() {
    let games: String = (0..3000).map(game).collect();
    let sandbox = Sandbox::new().with("a.sgf", &games).with("b.sgf", &games);
    let sandbox = sandbox.with("edge.txt", "--\n.X\n..");
    for command in [
        "search --pattern edge.txt",
        "openings",
        "openings --pattern edge.txt",
    ] {
        let run = |jobs| sandbox.run(&format!("{command} a.sgf b.sgf -j {jobs}"));
        let alone = run(1);
        assert!(alone.clean().contains(",000 games") || alone.clean().contains(" hits"));
        assert_eq!(alone, run(3), "{command}");
    }
}
