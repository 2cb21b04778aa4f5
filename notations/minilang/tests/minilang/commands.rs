//! The three binaries, run as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::maraffone_grammar::{SAMPLE, edited};

const ASSIGN: &str = env!("CARGO_BIN_EXE_assign");
const MARAFFONE: &str = env!("CARGO_BIN_EXE_maraffone");
const MEMORYPLUS: &str = env!("CARGO_BIN_EXE_memoryplus");

/// Each binary, with arguments that lack only the file, and its sample.
const READERS: [(&str, &str, &str); 3] = [
    (ASSIGN, "extract", "samples/assign.txt"),
    (MARAFFONE, "score", "samples/maraffone.txt"),
    (MEMORYPLUS, "--seed 1", "samples/memoryplus.txt"),
];

fn command(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(arguments.split(' '));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn run(program: &str, arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = command(program, arguments).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_ref())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn succeed(program: &str, arguments: &str, input: impl AsRef<[u8]>) -> String {
    let (status, out, err) = run(program, arguments, input);
    assert_eq!((status, &*err), (0, ""));
    out
}

#[test]
fn a_sample_reads_alike_however_it_is_saved() {
    for (program, arguments, sample) in READERS {
        let expected = succeed(program, &format!("{arguments} {sample}"), "");
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(sample);
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [
            text.trim_end().replace('\n', "\r").into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into_bytes(),
        ] {
            assert_eq!(succeed(program, &format!("{arguments} -"), bytes), expected);
        }
    }
}

#[test]
fn exit_statuses_tell_failures_apart() {
    for (program, arguments, _) in READERS {
        for (last, input, expected) in [
            ("-", &b"?\xff"[..], 1),
            ("samples", b"", 1),
            ("no-such-file", b"", 2),
            ("--no-such-flag", b"", 2),
        ] {
            let (status, _, err) = run(program, &format!("{arguments} {last}"), input);
            assert_eq!(status, expected, "{program} {last}");
            assert!(err.contains(last) || err.contains("<stdin>:1:"), "{err}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (program, arguments, sample) in READERS {
        let (_, writer) = std::io::pipe().unwrap();
        let output = command(program, arguments)
            .arg(sample)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_status_2() {
    for (program, arguments, sample) in READERS {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command(program, arguments)
            .arg(sample)
            .stdout(full)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stderr.starts_with(b"error: cannot write the output"));
    }
}

#[test]
fn assign_prints_columns_json_or_normal_lines() {
    let text = "x=\"a\\\"=b\"\n\nx = ''";
    assert_eq!(
        succeed(ASSIGN, "extract -", text),
        "x\t\"a\\\"=b\"\nx\t''\n"
    );
    assert_eq!(
        succeed(ASSIGN, "extract --json -", text).trim_end(),
        r#"[{"key":"x","rawValue":"\"a\\\"=b\""},{"key":"x","rawValue":"''"}]"#
    );
    assert_eq!(succeed(ASSIGN, "extract --json -", ""), "[]\n");
    assert_eq!(
        succeed(ASSIGN, "normalize -", text),
        "x = \"a\\\"=b\"\n\nx = ''\n"
    );
}

#[test]
fn assign_prints_no_partial_result() {
    let report = "\
<stdin>:2:3: error[syntax]: expected a value in quotes, found `b`
  | b=b
  |   ^
<stdin>:4:3: error[unclosed-quote]: expected `'` to close this value, found the end of the line
  | d='
  |   ^
";
    for arguments in ["extract -", "extract --json -", "normalize -"] {
        let result = run(ASSIGN, arguments, "a=''\nb=b\nc=''\nd='\n");
        assert_eq!(result, (1, String::new(), report.to_owned()));
    }
}

#[test]
fn maraffone_prints_the_score() {
    let sheet = succeed(MARAFFONE, "score -", SAMPLE);
    for line in [
        "Deal 2: Dario names Denari as trumps\n  Trick 1: Bruno wins with the Due di Denari\n",
        "  Points: Anna & Carla 1, Bruno & Dario 10\n  Totals: Anna & Carla 10, Bruno & Dario 12\n",
        "Winner: Bruno & Dario, 12 to 10\n",
    ] {
        assert!(sheet.contains(line), "{sheet}");
    }
    let deals = r#"[{"points":[9,2],"totals":[9,2]},{"points":[1,10],"totals":[10,12]}]"#;
    let unfinished = edited("SOGLIA: 11", "SOGLIA: 41");
    assert!(succeed(MARAFFONE, "score -", &unfinished).contains("Unfinished"));
    for (text, winner) in [(SAMPLE, "1"), (&unfinished, "null")] {
        let json = format!("{{\"deals\":{deals},\"totals\":[10,12],\"winner\":{winner}}}\n");
        assert_eq!(succeed(MARAFFONE, "score --json -", text), json);
    }
}

#[test]
fn maraffone_draws_what_it_will_not_score() {
    let text = edited("DA Carla", "DA Anna");
    let (status, out, err) = run(MARAFFONE, "score -", &text);
    assert_eq!((status, &*out), (1, ""));
    assert!(
        err.starts_with("<stdin>:11:24: error[trump-caller]: deal 1: Anna"),
        "{err}"
    );
    assert!(succeed(MARAFFONE, "tree -", &text).contains("Anna: Denari"));
}

#[test]
fn maraffone_generates_by_seed_and_reads_latin_1() {
    let record = succeed(MARAFFONE, "generate --seed 1", "");
    assert_eq!(record, succeed(MARAFFONE, "generate --seed 1", ""));
    assert_ne!(record, succeed(MARAFFONE, "generate --seed 2", ""));

    let latin_1: Vec<_> = record
        .replace("Anna", "Niccolò")
        .chars()
        .map(|c| c as u8)
        .collect();
    let (status, out, err) = run(MARAFFONE, "score -", latin_1);
    assert_eq!(status, 0);
    assert!(out.contains("Niccolò") && out.contains("Winner") && err.contains("Latin-1"));
}

#[test]
fn memoryplus_goes_on_after_a_refusal_without_waiting() {
    let script = "choose a1-a2\r\n\r\nstart view 9999\rchoose a1-a1\nchoose a1 help 2\n";
    let (status, out, err) = run(MEMORYPLUS, "--seed 1", script);
    assert_eq!(status, 1);
    assert_eq!(out.matches("    A    B    C    D\n").count(), 3);
    assert_eq!(
        (out.matches('[').count(), out.matches("*##*").count()),
        (32, 3)
    );
    assert!(err.contains("<stdin>:1:1: error[not-started]"), "{err}");
    assert!(err.contains("<stdin>:4:11: error[same-cell]"), "{err}");
}

#[test]
fn memoryplus_answers_a_line_before_the_input_ends() {
    let mut child = command(MEMORYPLUS, "--seed 1").spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"start\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Score 0")));
    assert!(child.wait().unwrap().success());
}
