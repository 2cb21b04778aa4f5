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
         "first_year": 1990, "last_year": 2001},
        {"player": "B", "row": 2, "column": 5, "hits": 1, "wins": 0, "losses": 0, "at_once": 0,
         "first_year": null, "last_year": null},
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
a  White         2  40.0%     50.0%    50.0%  1990-2001
a  Black         1  20.0%         -     0.0%          -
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
            "cannot be used",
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
