use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::SOURCES;

const MIXED: &str = "[White \"=1+1\"]\n1. e4 *\n\n[White \"b\"]\n1. e4 Ke3 (1... e5 2. e5) 2. d4 *\n\n\
                     [White \"c\"]\n1. e4 \u{1b}e9 *\n\n[White \"d, \\\"e\\\"\"]\n1. d4 d5 1-0\n";

/// A folder that holds `a.pgn`, in which the command is run.
struct Folder(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(pgn: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.pgn"), pgn).unwrap();
        Self(folder)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kifu-chess"));
        command.args(args).current_dir(&self.0);
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        let output = self.command(args).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

impl Run {
    fn field(&self, name: &str) -> Value {
        let row = |line| serde_json::from_str::<Value>(line).unwrap()[name].clone();
        self.out.lines().map(row).collect()
    }
}

#[test]
fn list_goes_on_past_faults() {
    let run = Folder::with(MIXED).run(&["list", "a.pgn", "--format", "jsonl"]);
    assert_eq!(run.status, 1);
    assert_eq!(run.field("game"), json!([1, 2, 4]));
    assert_eq!(run.field("plies"), json!([1, 3, 2]));
    assert_eq!(run.field("tags")[2], json!({"White": "d, \"e\""}));
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    assert_eq!(run.field("fen")[0], after_e4);
    assert_eq!(run.field("fen")[1], Value::Null);
    assert!(run.err.contains("a.pgn:8:7: game 3"), "{}", run.err);
    assert!(!run.err.contains('\u{1b}'));
}

#[test]
fn csv_keeps_text_as_text() {
    let run = Folder::with(MIXED).run(&["list", "a.pgn", "--tags", "White"]);
    assert!(
        run.out
            .starts_with("source,game,White,plies,fen\na.pgn,1,\"'=1+1\",1,")
    );
    assert!(run.out.contains("a.pgn,4,\"d, \"\"e\"\"\",2,"));
}

#[test]
fn check_reports_each_line() {
    let folder = Folder::with(MIXED);
    let run = folder.run(&["check", "a.pgn", "--format", "jsonl"]);
    assert_eq!(run.status, 1);
    assert_eq!(
        run.field("code"),
        json!(["illegal-move", "illegal-move", "bad-token"])
    );
    assert_eq!(run.field("move"), json!([2, 3, null]));
    let text = folder.run(&["check", "a.pgn"]).out;
    assert!(
        text.contains("    1. e4 Ke3 (1... e5 2. e5) 2. d4 *\n          ^^^\n"),
        "{text}"
    );
    assert!(text.ends_with("4 games: 1 bad-token, 2 illegal-move\n"));
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn check_warns_of_doubtful_results() {
    let pgn = "[Result \"1-0\"] e4 0-1\n f3 e5 g4 Qh4 1-0\n e4";
    let run = Folder::with(pgn).run(&["check", "a.pgn", "--format", "jsonl"]);
    assert_eq!(run.status, 0);
    assert_eq!(
        run.field("code"),
        json!(["wrong-result", "wrong-result", "missing-result"])
    );
}

#[test]
fn fmt_reads_its_own_compressed_output_and_changes_nothing() {
    let folder = Folder::with(SOURCES);
    let once = folder.run(&["fmt", "a.pgn"]);
    assert_eq!((once.status, &once.err[..]), (0, ""));
    for name in ["b.pgn.zst", "b.pgn.gz", "a.pgn"] {
        assert_eq!(folder.run(&["fmt", "a.pgn", "-o", name]).status, 0);
        assert_eq!(folder.run(&["fmt", name]).out, once.out);
    }
    assert!(folder.read("b.pgn.gz").starts_with(b"\x1f\x8b"));
    let bare = folder.run(&["fmt", "a.pgn", "--main-line", "--no-comments"]);
    assert!(bare.out.contains("\n1. f3 $6 e5 2. g4 $4 Qh4# 0-1\n"));
}

#[test]
fn fmt_never_replaces_a_file_with_fewer_games() {
    let folder = Folder::with(MIXED);
    assert_eq!(folder.run(&["fmt", "a.pgn", "-o", "a.pgn"]).status, 1);
    assert_eq!(folder.read("a.pgn"), MIXED.as_bytes());
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    assert_eq!(folder.run(&["fmt", "a.pgn", "-o", "b.pgn"]).status, 1);
    assert_eq!(kifu_chess::games(&folder.read("b.pgn")).count(), 3);
}

#[test]
fn other_charsets() {
    let utf16 = "\u{feff}[White \"Таль\"] *"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let run = Folder::with(utf16.collect::<Vec<_>>()).run(&["list", "a.pgn"]);
    assert!(run.out.contains("Таль"));
    let folder = Folder::with(b"[White \"\xd2\xe0\xeb\xfc\"] *");
    assert!(
        folder
            .run(&["list", ".", "--charset", "cp1251"])
            .out
            .contains("Таль")
    );
}

#[test]
fn a_charset_is_detected_for_each_game() {
    let russian = b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 {\xf5\xee\xe4} *\n";
    let polish = b"[White \"Rados\xb3aw, \xa3\xf3d\x9f\"] *\n";
    let others = b"[White \"R\xe9ti\"] *\n[White \"R\xc3\xa9ti\"] *\n";
    let folder = Folder::with([&russian[..], others, russian, polish].concat());
    let run = folder.run(&["list", "a.pgn", "--format", "jsonl"]);
    let names = ["Таль", "Réti", "Réti", "Таль", "Rados³aw, £ódŸ"];
    assert_eq!(
        run.field("tags"),
        json!(names.map(|it| json!({"White": it})))
    );
    assert_eq!(run.field("offset")[1], russian.len());
    assert_eq!((run.status, run.err.lines().count()), (0, 2), "{}", run.err);
    assert!(run.err.contains("looks like windows-1251 and is read so"));
    assert!(
        run.err
            .contains("game 5: the text is read as Latin-1, but may be windows-1250")
    );
    assert!(
        folder
            .run(&["fmt", "a.pgn"])
            .out
            .contains("1. e4 { ход } *")
    );
}

#[test]
fn slips_are_mended_with_a_warning() {
    let folder = Folder::with("[white \"Tal]\n\n1. e4, e5 {a {b} c} 2. Nf3 ) resigns 1-0\n");
    for command in ["list", "fmt", "show"] {
        let run = folder.run(&[command, "a.pgn"]);
        assert_eq!((run.status, run.err.matches("warning: ").count()), (0, 5));
        assert!(run.out.contains("Tal"));
        let strict = folder.run(&[command, "a.pgn", "--strict"]);
        assert_eq!((strict.status, strict.out.contains("Tal")), (1, false));
    }
    let out = folder.run(&["fmt", "a.pgn"]).out;
    assert!(out.contains("[White \"Tal\"]\n") && !out.contains("white"));
    assert!(
        out.contains("1. e4 e5 { a {b } { c } 2. Nf3 { resigns } 1-0"),
        "{out}"
    );
    let run = folder.run(&["list", "a.pgn", "--format", "jsonl"]);
    assert_eq!(run.field("tags"), json!([{"White": "Tal"}]));
    let run = folder.run(&["check", "a.pgn"]);
    assert_eq!(run.status, 1);
    assert!(
        run.out
            .ends_with("1 bad-tag, 3 bad-token, 1 unopened-variation\n")
    );
}

#[test]
fn files_of_positions_as_people_type_them() {
    let pieces = "k7/8/8/8/8/8/8/K7";
    for (before, after, turn) in [
        (" ", " b - - 0 1\n", "b"),
        ("\u{feff}\r\n\t", "  b  -  -\r\n", "b"),
        ("", " b", "b"),
        ("", "\n", "w"),
    ] {
        let run = Folder::with([before, pieces, after].concat()).run(&["show", "a.pgn"]);
        assert!(
            run.out.contains(&format!("{pieces} {turn} - - 0 1")),
            "{}",
            run.err
        );
    }
}

#[test]
fn standard_output_is_never_read_back() {
    let folder = Folder::with("1. e4 *\n");
    let status = |input, output| {
        let mut options = fs::File::options();
        let file = options
            .create(true)
            .append(true)
            .open(folder.0.path().join(output));
        let mut command = folder.command(&["fmt", input]);
        command
            .stdout(file.unwrap())
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(status("a.pgn", "a.pgn"), Some(2));
    assert_eq!(folder.read("a.pgn"), b"1. e4 *\n");
    assert_eq!(status(".", "b.pgn"), Some(0));
    assert_eq!(kifu_chess::games(&folder.read("b.pgn")).count(), 1);
}

#[test]
fn show_draws_games_and_positions() {
    let folder = Folder::with(SOURCES);
    let out = folder
        .run(&["show", "a.pgn", "--game", "2", "--ply", "2"])
        .out;
    assert!(
        out.contains("After 1... c5") && out.contains("5 . . p . . . . .\n"),
        "{out}"
    );
    assert!(
        folder
            .run(&["show", "a.pgn"])
            .out
            .ends_with("White is checkmated\n")
    );
    let out = folder.run(&["show", "7R/8/8/8/8/8/8/r7 w - - 0 1"]).out;
    assert!(out.starts_with("8 . . . . . . . R\n") && out.contains("has no king"));

    let epd = "# suite\nk7/8/8/8/8/8/8/K7 w - - id \"one\";\nk7/8/8/8/8/8/8/K7 b - - bm Kc8;\n";
    let out = Folder::with(epd).run(&["show", "a.pgn", "--game", "2"]).out;
    assert!(out.contains("bm Kc8;\nIn bm, 1... Kc8 is illegal"), "{out}");
}

#[test]
fn exit_statuses() {
    for (content, args, status, said) in [
        ("", &["list", "a.pgn"][..], 0, "no games"),
        ("Title\n[A \"b\"] *", &["list", "a.pgn"], 0, "stray-text"),
        (
            "(;GM[1];B[]C[White \"passes\"])",
            &["list", "a.pgn"],
            1,
            "looks like SGF",
        ),
        ("<html>", &["list", "a.pgn"], 1, "not PGN: `<html>`"),
        ("", &["list", "a.pgn", "missing.pgn"], 2, "missing.pgn"),
        (
            "e4 *",
            &["fmt", "a.pgn", "-o", "no/folder.pgn"],
            2,
            "cannot write",
        ),
        ("e4 *", &["show", "a.pgn", "--ply", "2"], 2, "ends at ply 1"),
        ("e4 *", &["show", "a.pgn", "--game", "2"], 2, "has 1"),
        ("", &["show", "8/8/8 w - - 0 1"], 1, "8 ranks"),
    ] {
        let run = Folder::with(content).run(args);
        assert_eq!(run.status, status, "{args:?}");
        assert!(run.err.contains(said), "{}", run.err);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("1. e4 *\n".repeat(20_000));
    let mut command = folder.command(&["fmt", "a.pgn"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_member_does_not_replace_its_archive() {
    let folder = Folder::with(MIXED);
    let run = folder.run(&["fmt", "a.pgn!b.pgn", "-o", "a.pgn"]);
    assert!(run.status == 2 && run.err.contains("other members"));
    assert_eq!(folder.read("a.pgn"), MIXED.as_bytes());
}

#[test]
fn an_input_is_replaced_only_by_all_of_its_games() {
    let game = "[White \"Ann\"]\n\n1. e4 e5 *\n";
    let folder = Folder::with(game);
    for command in ["list", "check", "show"] {
        let run = folder.run(&[command, "a.pgn", "-o", "./a.pgn"]);
        assert!(
            run.status == 2 && run.err.contains("it is an input"),
            "{command}"
        );
    }
    assert_eq!(folder.read("a.pgn"), game.as_bytes());
    assert_eq!(folder.run(&["fmt", "a.pgn", "-o", "a.pgn"]).status, 0);

    let mail = format!("From: Ann\n\n{game}");
    let folder = Folder::with(&mail);
    assert_eq!(folder.run(&["fmt", "a.pgn", "-o", "a.pgn"]).status, 1);
    assert_eq!(folder.read("a.pgn"), mail.as_bytes());
}
