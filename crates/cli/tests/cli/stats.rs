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
