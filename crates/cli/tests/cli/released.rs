//! What version 0.1.0 offers to scripts: commands, flags, fields, keys and exit statuses.
//!
//! Later versions may add to these, so nothing here should ever need to change.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, kifu};

const GAME: &str = "(;GM[1]SZ[3]PB[Ann]PW[Bo]BR[2k]WR[1d]EV[Cup]RU[Japanese]DT[2015-06-30]\
                    RE[B+R]KM[6.5];B[aa];W[bb])\n";

/// Every flag that all commands share, with values that select [`GAME`].
const SHARED_FLAGS: &str = "\
    --strict --charset utf-8 --max-game-size 1M --jobs 1 --no-progress --player ann --player bo \
    --black Ann --white Bo --since 2015 --until 2015-06-30 --size 3x3 --winner B --rank 5k..3d \
    --black-rank ..1k --white-rank 1d.. --komi -1..=6.5 --handicap 0 --moves 2 --where EV~^C \
    --where PC!~x --legal --sample 1 --seed 7 --shard 1/1 --limit 1";

/// A command with its own flags, and a piece of what it writes.
const COMMANDS: [(&str, &str); 25] = [
    ("stats", "Games"),
    ("stats --json", r#"{"games":1,"#),
    ("list", "source"),
    ("list -f black --format table", "black\nAnn\n"),
    ("list --fields black,KM --format csv", "black,KM\nAnn,6.5\n"),
    ("list --fields komi --format jsonl", "{\"komi\":6.5}\n"),
    ("list --format parquet", "PAR1"),
    ("filter", GAME),
    ("dedupe", GAME),
    ("dedupe --report --format text", GAME),
    ("dedupe --report --format jsonl", GAME),
    ("check --format text", "no faults"),
    ("check --format short --rules aga", "no faults"),
    ("check --format counts --ignore ko,io", "no faults"),
    ("check --format jsonl", ""),
    ("fmt", "CA[UTF-8]"),
    ("fmt --main-line --strip B,W", ";;)"),
    ("show", "a.sgf, game 1"),
    ("show -g 1 -m 1 --format text", "a.sgf, game 1"),
    ("show --game 1 --move 0", "a.sgf, game 1"),
    ("show --format svg --numbers 1", "<svg"),
    ("json", r#"{"source":"a.sgf","game":1,"nodes":[{"parent":"#),
    ("json", r#"{"parent":0,"properties":{"B":["aa"]}}"#),
    ("json --nested", r#"{"W":["bb"]},"children":[]}"#),
    ("events", "1\t1\tNode\n2\t1\tProperty\tGM\n"),
];

#[test]
fn every_command_takes_its_flags() {
    let sandbox = Sandbox::new().with("a.sgf", GAME);
    for (command, expected) in COMMANDS {
        let run = sandbox.run(&format!("{command} a.sgf {SHARED_FLAGS} --output out"));
        run.noted();
        let written = std::fs::read(sandbox.path("out")).unwrap();
        let written = String::from_utf8_lossy(&written);
        assert!(written.contains(expected), "{command}: {written}");
    }
    sandbox.run("split a.sgf -j 2 -o folder").clean();
    assert_eq!(sandbox.read("folder/00000001-a.sgf"), GAME);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = sandbox.run(&format!("completions {shell}"));
        assert!(script.clean().contains("dedupe"), "{shell}");
    }
}

#[test]
fn fields_keep_their_names_and_values() {
    let row = json!({
        "source": "-", "game": 1, "offset": 0, "black": "Ann", "white": "Bo", "black_rank": "2k",
        "white_rank": "1d", "event": "Cup", "rules": "Japanese", "date": "2015-06-30",
        "result": "B+R", "winner": "B", "komi": 6.5, "handicap": 0, "size": 3, "width": 3,
        "height": 3, "moves": 2, "nodes": 3, "position": "X../.O./...", "KM": "6.5", "PC": null,
        "fingerprint": "89165159558817792bf3cd801dccb0ee",
    });
    let fields: Vec<_> = row.as_object().unwrap().keys().cloned().collect();
    let arguments = format!("list - --format jsonl --fields {}", fields.join(","));
    assert_eq!(kifu(&arguments, GAME).rows(), [row]);
    assert_eq!(
        kifu("list - --format csv", "").text(),
        "source,game,date,black,black_rank,white,white_rank,result,komi,handicap,size,moves\n"
    );
}

#[test]
fn json_keeps_its_keys() {
    let first = |arguments, sgf: &str| kifu(arguments, sgf).rows().remove(0);
    let has = |object: &Value, keys: &str| {
        for key in keys.split_whitespace() {
            assert!(object.get(key).is_some(), "{key} in {object}");
        }
    };
    has(
        &first("stats - --json", GAME),
        "games nodes moves bytes passed_over years sizes results lengths charsets repairs errors \
         players players_exact",
    );
    has(
        &first("check - --format jsonl", "(;B[aa];W[aa])"),
        "source game severity code line column message move",
    );
    let group = first("dedupe - --report --format jsonl", &GAME.repeat(2));
    has(&group, "fingerprint games disagree");
    has(&group["games"][0], "source game black white komi result");
}

#[test]
fn exit_statuses_keep_their_meanings() {
    for (arguments, sgf, status) in [
        ("list -", GAME, 0),
        ("json -", "(;GM[1];B[aa]", 0),
        ("check -", "(;B[aa];B[bb])", 0),
        ("json - --strict", "(;GM[1];B[aa]", 1),
        ("stats -", "<html>", 1),
        ("check -", "(;B[aa];W[aa])", 1),
        ("show - --game 2", GAME, 1),
        ("list none.sgf", "", 2),
        ("list - --no-such-flag", GAME, 2),
        ("list - --rank strong", GAME, 2),
        ("show - --move 3", GAME, 2),
        ("filter - -o none/a.sgf", GAME, 2),
    ] {
        assert_eq!(kifu(arguments, sgf).status, status, "{arguments}");
    }
}
