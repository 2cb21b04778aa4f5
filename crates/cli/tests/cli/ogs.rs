//! The JSON of OGS as an input.

use serde_json::json;

use crate::sandbox::{Sandbox, kifu, tar_gz};

const OTHER: &str = r#"{"name": "kifu", "moves": 3}"#;
const NAMES: &str = "--format csv --fields source,game,black";

fn record(black: impl ToString) -> String {
    let players = json!({"black": {"username": black.to_string()}});
    let moves = json!([[2, 2, 1500], [6, 6, 250]]);
    json!({"game_id": 1, "width": 9, "height": 9, "players": players, "moves": moves}).to_string()
}

#[test]
fn folders_and_archives_give_their_records_and_pass_over_other_json() {
    let members = [("a.JSON", record("Cy")), ("b.json", OTHER.into())];
    let sandbox = Sandbox::new()
        .with("in/a.json", record("Ann"))
        .with("in/b.jsonl", [record("Bo"), record("Bea")].join("\n"))
        .with("in/c.tar.gz", tar_gz(members))
        .with("in/empty.json", "")
        .with("in/package.json", OTHER);
    let expected = "source,game,black\nin/a.json,1,Ann\nin/b.jsonl,1,Bo\nin/b.jsonl,2,Bea\n\
                    in/c.tar.gz!a.JSON,1,Cy\n";
    let listed = sandbox.run(&format!("list in {NAMES}"));
    assert_eq!(listed.clean().replace('\\', "/"), expected);
    for given in ["in/package.json", "in/c.tar.gz!b.json"] {
        let run = sandbox.run(&format!("list {given}"));
        assert_eq!(run.status, 1, "{given}");
        assert!(run.stderr.contains("JSON"), "{}", run.stderr);
    }
}

#[test]
fn results_in_json_can_be_written_again_among_the_inputs() {
    let sandbox = Sandbox::new().with("in/a.json", record("Ann"));
    for command in ["list in -o in/list.jsonl", "json in -o in/trees.json"].repeat(2) {
        sandbox.run(command).clean();
    }
    assert_eq!(sandbox.read("in/list.jsonl").lines().count(), 1);
}

#[test]
fn standard_input_becomes_sgf_with_the_time_of_each_move() {
    let sgf = "(;GM[1]FF[4]CA[UTF-8]SZ[9]PC[OGS: https://online-go.com/game/1]PB[Ann]\
               ;B[cc]TU[1.5];W[gg]TU[0.25])\n";
    assert_eq!(kifu("filter -", record("Ann")).clean(), sgf);
}

#[test]
fn a_bad_line_costs_only_its_game_on_any_number_of_threads() {
    let is_bad = |line: &usize| [1, 777, 3000].contains(line);
    let text = |line| match is_bad(&line) {
        true => format!("{}\n", &record(line)[..30]),
        false => format!("{}\n", record(line)),
    };
    let sandbox = Sandbox::new().with("dump", (1..=3000).map(text).collect::<String>());
    let rows = (1..=3000).filter(|line| !is_bad(line));
    let rows: String = rows.map(|line| format!("dump,{line},{line}\n")).collect();
    for jobs in [1, 3] {
        let run = sandbox.run(&format!("list dump {NAMES} -j {jobs}"));
        assert_eq!(
            (run.status, run.text()),
            (1, &*format!("source,game,black\n{rows}"))
        );
        assert!(run.stderr.contains("dump:777: "), "{}", run.stderr);
        assert_eq!(run.stderr.matches("cut short [damaged-record]").count(), 3);
    }
}

#[test]
fn the_games_before_a_cut_in_an_archive_are_read() {
    for games in [40, 2000] {
        let dump: Vec<_> = (0..games).map(|game| record(game * 7919)).collect();
        let packed = tar_gz([("a.jsonl", dump.join("\n"))]);
        let run = kifu("list - --format jsonl", &packed[..packed.len() * 3 / 4]);
        assert!(
            (games / 4..games).contains(&run.text().lines().count()),
            "{games}"
        );
        assert_eq!(
            run.stderr.matches("truncated-archive").count(),
            1,
            "{}",
            run.stderr
        );
    }
}

#[test]
fn no_command_writes_over_a_record() {
    for name in ["in/a.json", "in/a.sgf"] {
        let sandbox = Sandbox::new().with(name, record("Ann"));
        for input in [name, "in"] {
            let commands = [
                "fmt",
                "fmt --fix",
                "filter",
                "dedupe",
                "json",
                "list",
                "openings",
            ];
            let commands = commands.map(|command| format!("{command} {input} -o {name}"));
            let edits = ["--in-place".to_owned(), format!("-o {name}")];
            let edits = edits.map(|place| format!("edit {input} --set PB=Bo {place}"));
            for command in commands.iter().chain(&edits) {
                assert_ne!(sandbox.run(command).status, 0, "{command}");
                assert_eq!(sandbox.read(name), record("Ann"), "{command}");
            }
        }
    }
}

#[test]
fn an_edited_copy_is_sgf_under_a_name_of_its_own() {
    let sandbox = Sandbox::new()
        .with("in/a.jsonl", [record("Ann"), record("Bo")].join("\n"))
        .with("in/package.json", OTHER);
    assert_eq!(
        sandbox
            .run("edit in --player Bo --set PB=Cy -o out/")
            .status,
        0
    );
    let names = sandbox.run("list out --format csv --fields black");
    assert_eq!(names.clean(), "black\nAnn\nCy\n");
    assert!(sandbox.path("out/a.jsonl.sgf").exists());
}
