//! The format that the name given to `-o` promises.

use crate::sandbox::Sandbox;

/// Each ending, and how a file that keeps its promise starts.
const STARTS: [(&str, &str); 9] = [
    ("sgf", "(;"),
    ("json", "{"),
    ("JSONL", "{"),
    ("csv", "source,"),
    ("svg", "<svg"),
    ("html", "<!DOCTYPE"),
    ("png", ""),
    ("xlsx", ""),
    ("gib", ""),
];

/// Each command, and those of the endings that it writes.
const COMMANDS: [(&str, &[&str]); 11] = [
    ("stats", &["json", "JSONL"]),
    ("list", &["json", "JSONL", "csv"]),
    ("search --moves-played Q16", &["json", "JSONL", "svg"]),
    ("openings", &["sgf"]),
    ("check", &["json", "JSONL"]),
    ("show", &["svg", "html"]),
    ("json", &["json", "JSONL"]),
    ("events", &[]),
    ("filter", &["sgf"]),
    ("fmt", &["sgf"]),
    ("edit --set EV=x", &["sgf"]),
];

/// `check` has something to say of it.
const GAME: &str = "(;GM[1]FF[4];B[pd];W[pd])";

#[test]
fn a_name_gets_the_format_that_it_promises_or_is_refused() {
    for (command, written) in COMMANDS {
        let sandbox = Sandbox::new().with("a.sgf", GAME);
        for (ending, start) in STARTS {
            let name = format!("out.{ending}");
            let run = sandbox.run(&format!("{command} a.sgf -o {name}"));
            if written.contains(&ending) {
                assert!(sandbox.read(&name).starts_with(start), "{command} {name}");
            } else {
                let refusal = format!("does not write .{}; use .", ending.to_lowercase());
                assert!(run.status == 2 && run.stderr.contains(&refusal), "{run:?}");
                assert!(!sandbox.path(&name).exists());
            }
        }
    }
}

#[test]
fn any_other_name_gets_what_standard_output_would() {
    for (command, _) in COMMANDS {
        let sandbox = Sandbox::new().with("a.sgf", GAME);
        let printed = sandbox.run(&format!("{command} a.sgf"));
        for name in ["out.txt", "out", "out.2024"] {
            sandbox.run(&format!("{command} a.sgf -o {name}"));
            assert_eq!(sandbox.read(name), printed.text(), "{command} {name}");
        }
    }
}

#[test]
fn a_flag_overrules_the_name() {
    let sandbox = Sandbox::new().with("a.sgf", GAME);
    sandbox.run("list a.sgf --format csv -o out.xls").clean();
    assert!(sandbox.read("out.xls").starts_with("source,"));
}
