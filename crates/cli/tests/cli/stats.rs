//! `kifu stats`.

use crate::sandbox::{game, kifu};

#[test]
fn charts_line_up() {
    let games = "(;PB[古力]PW[a\u{1b}]DT[2001]RE[B+R];B[aa])(;PB[古力]DT[2003]RE[B+R])";
    let (whole, half) = ("█".repeat(30), "█".repeat(15));
    let expected = format!(
        "\
Games         2
Nodes         3
Moves         1
Size       68 B

Years
  2001        1  {whole}
  2003        1  {whole}

Board sizes
  19x19       2  {whole}

Results
  B+R         2  {whole}

Moves in a game
  0-49        2  {whole}

Charsets
  UTF-8       2  {whole}

Most frequent players
  古力        2  {whole}
  a\\u{{1b}}     1  {half}
"
    );
    assert_eq!(kifu("stats -", games).clean(), expected);
}

#[test]
fn many_years_are_grouped() {
    let run = kifu("stats -", (0..40).map(game).collect::<String>());
    assert!(
        run.clean()
            .lines()
            .any(|line| line.split_whitespace().take(2).eq(["2005-2009", "10"]))
    );
}

#[test]
fn json_sums_the_selected_games() {
    let stats = &kifu(
        "stats --json --since 2010 -",
        (0..40).map(game).collect::<String>(),
    )
    .rows()[0];
    assert_eq!(
        [&stats["games"], &stats["nodes"], &stats["moves"]],
        [20, 60, 40]
    );
}

#[test]
fn a_time_control_is_one_row_however_it_is_spelt() {
    let games = "(;TM[600]OT[5x30 byo-yomi])(;TM[10m]OT[30秒5回])(;TM[600]TC[5]TT[30])\
                 (;TM[90.5])(;OT[25/600 Canadian])(;TM[0]OT[10 fischer])(;TM[long])";
    let expected = serde_json::json!({
        "600s + 5x30 byo-yomi": 3, "90.5s": 1, "25/600 canadian": 1, "0s + 10 fischer": 1,
        "unknown": 1,
    });
    assert_eq!(
        kifu("stats - --json", games).rows()[0]["time_controls"],
        expected
    );
    let charts = kifu("stats -", games);
    assert!(
        charts
            .clean()
            .contains("\nTime controls\n  600s + 5x30 byo-yomi  ")
    );
}

const ANNS_GAMES: &str = "\
    (;PB[Ann]PW[古力]RE[B+R]DT[2016])(;PB[古力]PW[Ann]RE[B+Time]DT[2015-06])\
    (;PB[Anna]PW[Ann]RE[W+T]DT[2016])(;PB[Ann]RE[0])(;PB[Anna]PW[古力]RE[W+])\
    (;PB[Ann]PW[ANN]RE[B+R])(;PB[Bo]RE[B+R])";

#[test]
fn a_players_wins_follow_the_charts() {
    let expected = "
Results of ann   Games    Won   Lost  Win rate
  In all             5      2      2     50.0%
  As Black           3      1      1     50.0%
  As White           2      1      1     50.0%
  Ended on time      2      1      1     50.0%

Under the names  Games    Won   Lost  Win rate
  Ann                4      2      1     66.7%
  Anna               1      0      1      0.0%

By year          Games    Won   Lost  Win rate
  2015               1      0      1      0.0%
  2016               2      2      0    100.0%
  unknown            2      0      1      0.0%

Against          Games    Won   Lost  Win rate
  古力               3      1      2     33.3%
  Anna               1      1      0    100.0%
  unknown            1      0      0

Not counted: 1 game in which both names fit ann
";
    let charts = kifu("stats - --where player~Ann", ANNS_GAMES);
    let run = kifu("stats - --player ann", ANNS_GAMES);
    assert_eq!(run.clean().strip_prefix(charts.clean()), Some(expected));
}

#[test]
fn json_has_the_wins_of_the_first_player() {
    let player =
        |flags| kifu(&format!("stats - --json {flags}"), ANNS_GAMES).rows()[0]["player"].take();
    let expected = serde_json::json!({
        "games": 3, "wins": 2, "losses": 1, "wins_on_time": 1, "losses_on_time": 0,
        "years": {
            "2015": {"games": 1, "wins": 1, "losses": 0},
            "2016": {"games": 1, "wins": 0, "losses": 1},
            "unknown": {"games": 1, "wins": 1, "losses": 0},
        },
        "black": {"games": 1, "wins": 1, "losses": 0},
        "white": {"games": 2, "wins": 1, "losses": 1},
        "names": [{"name": "古力", "games": 3, "wins": 2, "losses": 1}],
        "opponents": [
            {"name": "Ann", "games": 2, "wins": 1, "losses": 1},
            {"name": "Anna", "games": 1, "wins": 1, "losses": 0},
        ],
        "either_side": 0,
    });
    assert_eq!(player("--player 古 --player ann"), expected);
    assert!(player("--player ann --invert").is_null() && player("").is_null());
}

#[test]
fn a_whole_name_counts_no_other_player() {
    let games = "(;PB[Bovdom]PW[Dom]RE[W+R])(;PB[Bovdom]PW[Ann]RE[B+R])";
    let player = &kifu("stats - --json --player dom --whole-name", games).rows()[0]["player"];
    assert!(
        player["games"] == 1 && player["white"]["wins"] == 1,
        "{player}"
    );
    assert_eq!(kifu("stats - --whole-name", games).status, 2);
}
