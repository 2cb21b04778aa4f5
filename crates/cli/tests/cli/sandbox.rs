//! A temporary folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Sandbox(TempDir);

/// What a finished command left behind.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
}

/// Runs `kifu` in an empty folder, with `stdin` as its standard input.
pub(crate) fn kifu(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    Sandbox::new().pipe(arguments, stdin)
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The paths of all the files, sorted.
    pub(crate) fn files(&self) -> Vec<String> {
        let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.path(&folder)).unwrap().flatten() {
                let name = format!("{folder}{}", entry.file_name().display());
                if entry.file_type().unwrap().is_dir() {
                    folders.push(name + "/");
                } else {
                    files.push(name);
                }
            }
        }
        files.sort();
        files
    }

    /// `arguments` are split at spaces. All three standard streams are pipes.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kifu"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub(crate) fn pipe(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
        let output = std::thread::scope(|scope| {
            // The command need not read it all.
            scope.spawn(move || pipe.write_all(stdin).ok());
            child.wait_with_output().unwrap()
        });
        let stderr = String::from_utf8(output.stderr).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr,
        }
    }
}

impl Run {
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    /// The output of a run that must have succeeded with no warning.
    #[track_caller]
    pub(crate) fn clean(&self) -> &str {
        assert_eq!((self.status, &*self.stderr), (0, ""));
        self.text()
    }

    /// As [`clean`](Self::clean), but the run may end with a note, as `dedupe` does.
    #[track_caller]
    pub(crate) fn noted(&self) -> &str {
        let is_note = |line: &str| line.starts_with("note: ");
        let is_clean = self.status == 0 && self.stderr.lines().all(is_note);
        assert!(is_clean, "{self:?}");
        self.text()
    }

    /// The output as JSON Lines.
    pub(crate) fn rows(&self) -> Vec<Value> {
        self.text()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// A .tar.gz of these members.
pub(crate) fn tar_gz(
    members: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
) -> Vec<u8> {
    let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut archive = tar::Builder::new(gzip);
    for (name, contents) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.as_ref().len() as u64);
        archive
            .append_data(&mut header, name.as_ref(), contents.as_ref())
            .unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// A game whose information and moves follow from its number.
pub(crate) fn game(number: usize) -> String {
    let (black, year, column) = (
        number % 7,
        2000 + number % 20,
        char::from(b'a' + (number % 19) as u8),
    );
    format!("(;GM[1]GN[{number}]PB[player {black}]DT[{year}]RE[B+R];B[{column}a];W[dp])\n")
}
