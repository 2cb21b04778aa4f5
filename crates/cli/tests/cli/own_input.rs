//! A command never reads its own output, nor destroys a game in its input.

use std::fs::{self, File};

use crate::sandbox::{Sandbox, game, tar_gz};

/// Runs a command with its standard output appended to `name`. Gives the status and the messages.
fn append(sandbox: &Sandbox, arguments: &str, name: &str) -> (i32, String) {
    let file = File::options()
        .create(true)
        .append(true)
        .open(sandbox.path(name));
    let mut command = sandbox.command(arguments);
    let output = command.stdout(file.unwrap()).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), stderr)
}

/// More than any buffer holds back.
fn games() -> String {
    (0..3000).map(game).collect()
}

#[test]
fn output_in_an_input_folder_is_not_read() {
    let sandbox = Sandbox::new().with("d/a.sgf", games());
    // The limit ends the test even if it fails.
    let arguments = "filter d -j 1 --limit 20000";
    assert_eq!(append(&sandbox, arguments, "d/out.sgf"), (0, String::new()));
    assert!(sandbox.read("d/out.sgf") == games());

    let (status, stderr) = append(&sandbox, arguments, "d/out.sgf");
    assert!(status == 0 && stderr.contains("out.sgf is the output, so it is not read"));
    assert!(sandbox.read("d/out.sgf") == games().repeat(2));
}

#[test]
fn output_appended_to_an_input_is_refused() {
    let sandbox = Sandbox::new().with("a.sgf", game(0).repeat(2));
    fs::hard_link(sandbox.path("a.sgf"), sandbox.path("link")).unwrap();
    for command in ["filter", "json", "list", "dedupe --report -o b.sgf"] {
        let (status, stderr) = append(&sandbox, &format!("{command} a.sgf"), "link");
        assert!(status == 2 && stderr.contains("a.sgf is both an input and the output"));
    }
    let (input, output) = (File::open(sandbox.path("a.sgf")), sandbox.path("a.sgf"));
    let output = File::options().append(true).open(output).unwrap();
    let mut piped = sandbox.command("filter -");
    let status = piped.stdin(input.unwrap()).stdout(output).status();
    assert_eq!(status.unwrap().code(), Some(2));
    assert_eq!(sandbox.read("a.sgf"), game(0).repeat(2));
}

#[test]
fn an_input_that_the_shell_has_emptied_is_named() {
    let sandbox = Sandbox::new().with("a.sgf", game(0));
    let (status, stderr) = append(&sandbox, "fmt out.sgf", "out.sgf");
    assert!(status == 2 && stderr.contains("the shell emptied it"));
    let (status, stderr) = append(&sandbox, "filter a.sgf out.sgf", "out.sgf");
    assert!(status == 0 && stderr.starts_with("warning: out.sgf is the output"));
    assert_eq!(sandbox.read("out.sgf"), game(0));
}

#[test]
fn a_table_replaces_no_games_however_they_are_packed() {
    let sandbox = Sandbox::new().with("d/a.sgf", game(0));
    sandbox.run("filter d -o d/b.sgf.gz").clean();
    assert_eq!(sandbox.run("json d -o d/b.sgf.gz").status, 2);
    for _ in 0..2 {
        sandbox.run("list d -o d/b.csv.gz").clean();
    }
    assert_eq!(sandbox.run("filter d").clean(), game(0).repeat(2));
}

#[test]
fn an_input_whose_skipped_text_may_hold_a_game_is_not_rewritten() {
    let utf16 = game(1).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let unclosed = game(0).replace("[dp])", "[dp]");
    let ngf = "Rated game\n19\nAnn 1D\nBo 2D\n".to_owned() + &"PMABBQEEQ\n".repeat(200);
    for (first, skipped) in [
        (game(0), Vec::clone(&utf16)),
        (unclosed, utf16),
        (game(0), b"[Event \"x\"]\n\n1. e4 *\n".to_vec()),
        (game(0), ngf.into_bytes()),
    ] {
        let original = [first.as_bytes(), &skipped, game(2).as_bytes()].concat();
        let sandbox = Sandbox::new().with("d/a.sgf", &original);
        for command in ["fmt d/a.sgf", "dedupe d", "filter d --until 2000"] {
            let run = sandbox.run(&format!("{command} -o d/a.sgf"));
            assert!(run.stderr.contains("would be dropped"), "{run:?}");
            assert_eq!(run.status, 1);
            assert!(fs::read(sandbox.path("d/a.sgf")).unwrap() == original);
        }
        assert_eq!(sandbox.run("fmt d -o new.sgf").status, 0);
    }
}

#[test]
fn a_record_in_another_format_is_not_replaced_by_its_conversion() {
    let gib = "\\HS\n\\[GAMEBLACKNAME=Ann (1D)\\]\n\\HE\n\\GS\nSTO 0 2 1 15 3\n\\GE\n";
    let sandbox = Sandbox::new().with("a.gib", gib);
    assert!(sandbox.run("fmt a.gib").text().contains("B[pd]"));
    let run = sandbox.run("fmt a.gib -o a.gib");
    assert!(
        run.status == 1 && run.stderr.contains("it is not SGF"),
        "{run:?}"
    );
    assert_eq!(sandbox.read("a.gib"), gib);
}

#[test]
fn split_does_not_read_its_own_files() {
    let sandbox = Sandbox::new().with("in/a.sgf", game(0) + &game(1));
    sandbox.run("split in -o in/out -j 1").clean();
    assert_eq!(fs::read_dir(sandbox.path("in/out")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn nor_does_it_through_a_link() {
    let sandbox = Sandbox::new()
        .with("in/a.sgf", game(0))
        .with("out/old.sgf", game(1));
    std::os::unix::fs::symlink("../out", sandbox.path("in/link")).unwrap();
    sandbox.run("split in -o out -j 1").clean();
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 3);
}

#[test]
fn a_member_is_an_input_but_never_replaces_its_archive() {
    // Its name does not give the archive away.
    let archive = tar_gz([("a.sgf", game(0)), ("b.sgf", game(1))]);
    let sandbox = Sandbox::new().with("a.sgf", &archive);
    assert_eq!(sandbox.run("filter a.sgf!b.sgf").clean(), game(1));
    let missing = sandbox.run("filter a.sgf!c.sgf");
    assert!(missing.status == 1 && missing.stderr.contains("a.sgf!c.sgf: no such member"));
    for command in [
        "filter -o a.sgf",
        "fmt -o a.sgf",
        "dedupe -o a.sgf",
        "list -o a.sgf",
        "edit --set EV=x -o a.sgf",
        "edit --set EV=x -o ./",
        "edit --set EV=x --in-place",
    ] {
        let run = sandbox.run(&format!("{command} a.sgf!a.sgf"));
        assert_ne!(run.status, 0, "{command}");
        assert_eq!(
            fs::read(sandbox.path("a.sgf")).unwrap(),
            archive,
            "{command}"
        );
    }
    assert_eq!(append(&sandbox, "filter a.sgf!a.sgf", "a.sgf").0, 2);
}
