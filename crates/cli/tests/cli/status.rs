//! Exit statuses, warnings and the flags that say how to read.

use crate::sandbox::{Sandbox, game, kifu, tar_gz};

#[test]
fn wrong_usage_is_status_2_before_any_output() {
    let sandbox = Sandbox::new().with("a.sgf", game(0));
    let cases = [
        ("list", "<INPUT>"),
        ("list a.sgf none.sgf", "none.sgf: no such file"),
        ("list a.sgf --fields colour", "one of source, game"),
        ("list a.sgf --rank strong", "--rank: expected"),
        ("list a.sgf --charset klingon", "no such charset"),
        ("list a.sgf --max-game-size big", "expected a size"),
        ("list a.sgf -o none/a.csv", "cannot write none/a.csv"),
        ("list a.sgf -o a.xlsx", "does not write .xlsx"),
        ("check a.sgf -o a.sgf", "a.sgf is an input"),
        ("json . -o a.sgf", "a.sgf is an input"),
        ("list - a.sgf -", "only once"),
        ("filter a.sgf -o .", "cannot write ."),
        ("fmt a.sgf -o new/", "names a folder"),
        ("filter a.sgf -o a.txz", ".txz is not written"),
        ("list a.sgf -o a.xlsx.gz", "does not write .xlsx"),
        ("split a.sgf -o a.zip", "not a file or an archive"),
        ("check a.sgf --ignore ko,ocupied", "no such code"),
        ("split a.sgf -o a.sgf", "cannot write a.sgf"),
    ];
    for (arguments, expected) in cases {
        let run = sandbox.run(arguments);
        assert_eq!((run.status, run.text()), (2, ""), "{arguments}");
        assert!(run.stderr.contains(expected), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_flag_may_be_typed_in_many_ways() {
    for (typed, plain) in [
        ("list --format CSV", "list --format csv"),
        ("list --format json", "list --format jsonl"),
        ("list -f Date,BLACK-RANK", "list -f date,black_rank"),
        ("show --format SVG", "show --format svg"),
        ("check --format JSON", "check --format jsonl"),
        ("check --ignore Off_Board,", "check --ignore off-board"),
        ("filter --max-game-size 1.5KiB", "filter"),
        ("fmt --strip PlayerBlack", "fmt --strip PB"),
    ] {
        let run = |arguments| kifu(&format!("{arguments} -"), "(;PB[Ann]DT[2001];B[zz])");
        assert_eq!(run(typed), run(plain), "{typed}");
    }
    let row = kifu(
        "list - --format csv -f DATE,KOMI,EVENT",
        "(;DT[2001]KM[650]EVENT[x]EV[y])",
    );
    assert_eq!(row.clean(), "DATE,KOMI,EVENT\n2001,6.5,x\n");
    assert!(
        kifu("fmt - --strip c", "(;C[x])")
            .stderr
            .contains("--strip C")
    );
}

#[test]
fn a_folder_with_no_sgf_file_gets_a_warning() {
    let run = Sandbox::new().with("a.txt", game(0)).run("json .");
    assert_eq!((run.status, run.text()), (0, ""));
    assert!(run.stderr.starts_with("warning: passed over 1 file"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_2() {
    let sandbox = Sandbox::new().with("a.sgf", game(0));
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = sandbox
        .command("filter a.sgf")
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        output
            .stderr
            .starts_with(b"error: cannot write standard output")
    );
}

#[test]
fn an_unreadable_source_is_status_1_and_the_rest_is_read() {
    let archive = tar_gz((0..300).map(|number| (format!("{number}.sgf"), game(number))));
    let sandbox = Sandbox::new()
        .with("cut.tar.gz", &archive[..archive.len() / 2])
        .with("page.sgf", "<!DOCTYPE html><html>")
        .with("z.sgf", game(999));
    let run = sandbox.run("filter cut.tar.gz page.sgf z.sgf");
    assert_eq!(run.status, 1);
    assert!(run.text().starts_with(&game(0)) && run.text().ends_with(&game(999)));
    let lines: Vec<_> = run.stderr.lines().collect();
    assert!(lines[0].starts_with("error: cut.tar.gz") && lines[0].ends_with("[truncated-archive]"));
    assert!(
        lines[1].starts_with("error: page.sgf") && lines[1].contains("HTML"),
        "{lines:?}"
    );
}

#[test]
fn a_repair_is_a_warning_unless_strict() {
    for sgf in ["", "(;GM[1];B[pd]"] {
        let (lenient, strict) = (kifu("json -", sgf), kifu("json --strict -", sgf));
        assert!(
            lenient.status == 0 && lenient.stderr.starts_with("warning: -:1:"),
            "{lenient:?}"
        );
        assert!(
            strict.status == 1 && strict.stderr.starts_with("error: -:1:"),
            "{strict:?}"
        );
        assert_eq!(strict.text(), "");
    }
}

#[test]
fn a_flood_of_faults_is_counted_by_code() {
    let games = "(;GM[1]C)\n".repeat(1200) + "(;AB[aa]AB[bb])";
    let run = kifu("json -", &games);
    let lines: Vec<_> = run.stderr.lines().collect();
    assert_eq!((run.status, lines.len()), (0, 6));
    assert!(
        lines[5]
            .starts_with("warning: 1,201 repairs in all: 1,200 missing-value, 1 repeated-property")
    );

    let run = kifu("json --strict -", &games);
    assert_eq!((run.status, run.stderr.lines().count()), (1, 21));
}

#[test]
fn no_control_character_reaches_standard_error() {
    let run = kifu(
        "stats -",
        tar_gz([("\u{1b}[2J.sgf", "(;GM[1]"), ("\u{9b}.sgf", "\u{1b}[2J")]),
    );
    assert_eq!(run.stderr.lines().count(), 2);
    assert!(
        !run.stderr.contains(|c: char| c.is_control() && c != '\n'),
        "{}",
        run.stderr
    );
}

#[test]
fn the_charset_can_be_forced() {
    let run = kifu(
        "list - --fields black --charset windows-1251",
        b"(;CA[Latin1]PB[\xdf\xed])",
    );
    assert_eq!(run.clean(), "black\nЯн\n");
}

#[test]
fn a_guessed_charset_is_a_warning_of_every_command() {
    let sgf = b"(;GM[1];B[aa];W[bb]C[\xb3\xe6])";
    for command in ["list --fields black", "stats", "json --strict", "filter"] {
        let run = kifu(&format!("{command} -"), sgf);
        assert!(
            run.status == 0 && run.stderr.contains("[guessed-charset]"),
            "{run:?}"
        );
    }
    assert!(
        kifu("check -", sgf)
            .clean()
            .contains("1  warning  guessed-charset")
    );
}

#[test]
fn a_game_past_the_size_limit_costs_only_itself() {
    let games = format!("{}(;GM[1]C[{}])\n{}", game(0), "x".repeat(5000), game(1));
    let run = kifu("filter - --max-game-size 4K", games);
    assert_eq!((run.status, run.text()), (1, &*(game(0) + &game(1))));
    assert!(run.stderr.contains("[game-too-large]"));
}

#[test]
fn a_node_past_the_limit_on_values_costs_only_its_game() {
    let games = format!("(;C{})\n{}", "[]".repeat(4_000_001), game(1));
    let run = kifu("dedupe -", games);
    assert_eq!((run.status, run.text()), (1, &*game(1)));
    assert!(run.stderr.contains("more than 4,000,000 values"), "{run:?}");
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    for command in [
        "",
        "stats",
        "list",
        "filter",
        "split",
        "fmt",
        "json",
        "events",
        "completions",
    ] {
        assert!(
            kifu(&format!("{command} --help"), "")
                .clean()
                .contains("\nExample"),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            kifu(&format!("completions {shell}"), "")
                .clean()
                .contains("max-game-size"),
            "{shell}"
        );
    }
}
