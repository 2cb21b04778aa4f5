//! Threads change nothing but the speed, and never outlive the need for them.

use std::io::{Read, Write};

use crate::sandbox::{Sandbox, game, tar_gz};

fn damaged(number: usize) -> String {
    match number % 97 {
        0 => game(number).replace(')', ""),
        1 => game(number) + "junk\n",
        _ => game(number),
    }
}

#[test]
fn every_command_gives_the_same_bytes_for_any_number_of_jobs() {
    let archive = tar_gz((0..400).map(|number| (format!("{number}.sgf"), damaged(number))));
    let mut sandbox = Sandbox::new()
        .with("in/big.sgf", (0..1500).map(damaged).collect::<String>())
        .with("in/cut.tar.gz", &archive[..archive.len() / 2])
        .with("in/page.sgf", "<html>")
        .with("in/whole.tar.gz", &archive);
    for number in 0..80 {
        sandbox = sandbox.with(&format!("in/small/{number}.sgf"), damaged(number));
    }
    let commands = [
        "stats",
        "stats --json --limit 1600",
        "list",
        "list --format parquet --sample 0.5",
        "list --format csv --strict",
        "filter --shard 2/3",
        "fmt",
        "json",
        "events",
    ];
    for command in commands {
        let [one, four] = [1, 4].map(|jobs| sandbox.run(&format!("{command} in -j {jobs}")));
        assert!(
            one.stdout.len() > 200 && one.stderr.contains(" in all: "),
            "{command}: {one:?}"
        );
        assert!(one == four, "{command}");
    }
}

#[test]
fn a_limit_ends_the_command_while_the_pipe_stays_open() {
    for jobs in [1, 4] {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .command(&format!("filter - --limit 2 -j {jobs}"))
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin
            .write_all((0..20).map(game).collect::<String>().as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout),
            (Some(0), (game(0) + &game(1)).into_bytes())
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new().with("a.sgf", (0..20_000).map(game).collect::<String>());
    for command in ["json -j 1", "json -j 4", "list", "filter"] {
        let mut child = sandbox
            .command(&format!("{command} a.sgf"))
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{command}"
        );
    }
}
