//! `kifu list`, and the selection flags.

use serde_json::json;

use crate::sandbox::{Sandbox, game, kifu, tar_gz};

#[test]
fn the_default_is_a_table() {
    let expected = "\
source  game  date  black     black_rank  white  white_rank  result  komi  handicap  size  moves
-          1  2001  player 1  -           -      -           B+R        -         0    19      2
";
    assert_eq!(kifu("list -", game(1)).clean(), expected);
}

#[test]
fn a_source_names_its_archive_and_counts_its_own_games() {
    let members = [
        ("x/a.sgf", game(0) + &game(1)),
        ("README", String::new()),
        ("b.SGF", game(2)),
    ];
    let sandbox = Sandbox::new().with("all.tar.gz", tar_gz(members));
    let run = sandbox.run("list all.tar.gz --format csv --fields source,game,GN");
    let expected =
        "source,game,GN\nall.tar.gz!x/a.sgf,1,0\nall.tar.gz!x/a.sgf,2,1\nall.tar.gz!b.SGF,1,2\n";
    assert_eq!(run.clean(), expected);
}

#[test]
fn the_extension_picks_the_format_unless_one_is_named() {
    let sandbox = Sandbox::new().with("a.sgf", game(1));
    for arguments in [
        "-o a.CSV",
        "-o a.jsonl",
        "-o a.parquet",
        "-o b.csv --format jsonl",
    ] {
        assert_eq!(
            sandbox
                .run(&format!("list a.sgf --fields moves {arguments}"))
                .clean(),
            ""
        );
    }
    assert_eq!(sandbox.read("a.CSV"), "moves\n2\n");
    assert_eq!(
        [sandbox.read("a.jsonl"), sandbox.read("b.csv")],
        ["{\"moves\":2}\n"; 2]
    );
    assert!(
        std::fs::read(sandbox.path("a.parquet"))
            .unwrap()
            .starts_with(b"PAR1")
    );
}

#[test]
fn it_reports_only_the_repairs_that_it_meets() {
    let sgf = "(;PB[Ann];B[pd];W[dp]C;B[pp])";
    assert_eq!(kifu("list - --fields black", sgf).clean(), "black\nAnn\n");
    assert!(
        kifu("list - --fields moves", sgf)
            .stderr
            .contains("[missing-value]")
    );
}

#[test]
fn every_selection_flag_reaches_the_scan() {
    let wanted = "(;PB[Ann]PW[Bo]BR[1d]WR[2d]DT[2015]RE[W+R]KM[-1]HA[0]SZ[9]GN[yes];B[aa])";
    let games = format!("{wanted}(;GN[no]HA[2];B[aa];W[aa])");
    let flags = [
        "--player bo",
        "--black ann",
        "--white bo",
        "--since 2015",
        "--until 2015",
        "--size 9",
        "--winner w",
        "--rank 1d..2d",
        "--black-rank 1d",
        "--white-rank 2d",
        "--komi -2..0",
        "--handicap 0",
        "--moves ..1",
        "--where GN~y",
        "--legal",
        "--limit 1",
    ];
    for flag in flags {
        let run = kifu(&format!("list - --format jsonl --fields GN {flag}"), &games);
        assert_eq!(run.rows(), [json!({"GN": "yes"})], "{flag}: {}", run.stderr);
    }
    let numbered: String = (1..=20).map(|number| format!("(;GN[{number}])")).collect();
    let chosen = |flags| {
        kifu(
            &format!("list - --format csv --fields GN {flags}"),
            &numbered,
        )
    };
    assert_eq!(
        chosen("--sample 0.25 --seed 7").clean(),
        "GN\n8\n10\n14\n19\n20\n"
    );
    assert_eq!(chosen("--shard 3/4").clean(), "GN\n1\n6\n8\n16\n");
}

#[test]
fn the_help_names_every_field_and_the_default_ones() {
    let help = kifu("list --help", "")
        .clean()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let (_, fields) = help.split_once("Fields:").unwrap();
    for field in kifu_db::Field::all() {
        assert!(
            fields.split([' ', ',']).any(|word| word == field.name()),
            "{field:?}"
        );
    }
    let defaults: Vec<_> = kifu_db::Field::defaults()
        .iter()
        .map(|field| field.name().to_owned())
        .collect();
    assert!(help.contains(&format!("[default: {}]", defaults.join(", "))));
}

#[test]
fn a_note_tells_of_professionals_whose_ranks_may_be_written_in_dan() {
    let games = "(;BR[9d]WR[8d]PB[Go])(;BR[9p]WR[3d])(;BR[9p]WR[9p])(;BR[9d]WR[1k])(;)";
    for (flags, left_out) in [
        ("--rank 1p..", Some("2 games")),
        ("--rank 5p..", Some("1 game")),
        ("--white-rank 1p.. --player Go", Some("1 game")),
        ("--rank 1p.. --player Ann", None),
        ("--rank 1p.. --moves 5.. --player Go --rank 9p", None),
        ("--rank 1p.. --invert", None),
        ("--rank 9d..", None),
    ] {
        let stderr = kifu(&format!("list - {flags}"), games).stderr;
        let rest = stderr.strip_prefix("note: left out ");
        let counted = rest.and_then(|rest| rest.split(" with amateur ranks").next());
        assert_eq!(counted, left_out, "{flags}: {stderr}");
    }
}
