//! `filter`, `fmt` and `split`, and the care that they take of existing files.

use std::fs;
use std::io::Write;

use crate::sandbox::{Sandbox, game, kifu};

#[test]
fn filter_keeps_bytes_and_closes_a_damaged_game() {
    let run = kifu(
        "filter -",
        b"(;GM[1] PB[Jos\xe9]CA[Latin1]\r\n)(;GM[1];B[aa]\n(;GM[1];B[bb])",
    );
    assert!(
        run.stdout
            .starts_with(b"(;GM[1] PB[Jos\xe9]CA[Latin1]\r\n)\n")
            && run.stdout.ends_with(b"\n(;GM[1];B[bb])\n")
    );
    assert_eq!(
        kifu("list - --strict --format csv --fields B", run.stdout).clean(),
        "B\n\"\"\naa\nbb\n"
    );
}

#[test]
fn compressed_output_reads_back() {
    let sandbox = Sandbox::new().with("a.sgf", game(0));
    for (name, magic) in [("b.sgf.gz", 0x1f), ("b.sgf.zst", 0x28)] {
        sandbox.run(&format!("filter a.sgf -o {name}")).clean();
        assert_eq!(fs::read(sandbox.path(name)).unwrap()[0], magic);
        assert_eq!(sandbox.run(&format!("filter {name}")).clean(), game(0));
    }
}

#[test]
fn fmt_repairs_in_place_and_a_second_run_changes_nothing() {
    let sandbox = Sandbox::new().with(
        "a.sgf",
        b"\x1a\n(;CA[Latin1]PlayerBlack[Jos\xe9]XY[1]XY[2](;B[aa]C[x])(;B[bb]",
    );
    assert_eq!(sandbox.run("fmt a.sgf -o a.sgf").status, 0);
    let once = sandbox.read("a.sgf");
    assert_eq!(
        once.replace('\n', ""),
        "(;CA[UTF-8]PB[José]XY[1][2](;B[aa]C[x])(;B[bb]))"
    );
    assert_eq!(sandbox.run("fmt --strict a.sgf").clean(), once);
    let bare = sandbox.run("fmt a.sgf --main-line --strip C,XY");
    assert_eq!(bare.clean().replace('\n', ""), "(;CA[UTF-8]PB[José];B[aa])");
}

#[test]
fn fix_reports_each_change_and_its_output_passes_check() {
    let sgf = "(;GM[1]TM[8h]KM[six];B[aa]N[x](;W[bb])(;W[cc]))\n".repeat(10);
    assert_eq!(kifu("check -", kifu("fmt -", &sgf).stdout).status, 1);

    let run = kifu("fmt --fix --main-line --strip N -", &sgf);
    let lines: Vec<_> = run.stderr.lines().collect();
    assert_eq!((run.status, lines.len()), (0, 31), "{lines:?}");
    assert!(lines[29].starts_with("fixed: -:10:16: ") && lines[29].ends_with("[invalid-value]"));
    assert!(lines[30].ends_with("30 changes in all: 20 invalid-value, 10 version-mismatch"));
    for kept in ["FF[4]", "TM[28800]", r"KM[six\]", ";B[aa];W[bb])"] {
        assert_eq!(run.text().matches(kept).count(), 10, "{kept}");
    }
    kifu("check -", &run.stdout).clean();
    assert_eq!(kifu("fmt --fix -", &run.stdout).clean(), run.text());
}

#[test]
fn fmt_keeps_the_names_of_other_games_with_a_warning() {
    let run = kifu("fmt -", "(;FF[4];b[dd];1[a20])");
    assert!(run.text().contains(";b[dd];1[a20]") && run.stderr.contains("[irregular-name]"));
}

#[test]
fn results_that_lack_a_game_replace_nothing_precious() {
    let original = game(0) + "(;GM[1]C)" + &game(1);
    let cases = [
        ("fmt --strict in/a.sgf -o in/a.sgf", "in/a.sgf", &*original),
        ("fmt --strict in/a.sgf -o old.sgf", "old.sgf", "old"),
        ("filter --strict in -o ./in/a.sgf", "in/a.sgf", &original),
        ("filter page.sgf -o old.sgf", "old.sgf", "old"),
        (
            "filter --strict in -o old.sgf",
            "old.sgf",
            &(game(0) + &game(1)),
        ),
    ];
    for (arguments, name, expected) in cases {
        let sandbox = Sandbox::new()
            .with("in/a.sgf", &original)
            .with("old.sgf", "old")
            .with("page.sgf", "<html>");
        assert_eq!(sandbox.run(arguments).status, 1);
        assert_eq!(sandbox.read(name), expected, "{arguments}");
    }
}

#[test]
fn a_killed_command_leaves_the_old_file() {
    let sandbox = Sandbox::new().with("old.sgf", "old");
    let mut child = sandbox.command("filter - -j 1 -o old.sgf").spawn().unwrap();
    // Far more than the pipe and the buffers hold, so writing has begun when this returns.
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(game(0).repeat(20_000).as_bytes())
        .unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(sandbox.read("old.sgf"), "old");
}

#[test]
fn split_overwrites_nothing() {
    let sandbox = Sandbox::new().with("a.sgf", game(0) + &game(1));
    sandbox.run("split a.sgf -o out").clean();
    assert!(
        sandbox
            .run("split a.sgf -o out --since 2001")
            .stderr
            .contains("already held 2 names")
    );
    let games = [1, 2, 3].map(|serial| sandbox.read(&format!("out/0000000{serial}-a.sgf")));
    assert_eq!(games, [game(0), game(1), game(1)]);
}
