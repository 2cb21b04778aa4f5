//! Standard output, or a file that appears whole or not at all.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use kifu_output::{OutputFile, printable_lines};

#[derive(clap::Args)]
pub(crate) struct Destination {
    /// Write to this file, compressed if it ends in .gz or .zst
    #[arg(short, long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    pub(crate) fn open(&self) -> io::Result<Output> {
        let Some(path) = self.path() else {
            let stdout = io::stdout();
            return Ok(Output {
                name: "standard output".to_owned(),
                replaces_file: false,
                sink: match stdout.is_terminal() {
                    true => Sink::Terminal(stdout),
                    false => Sink::Pipe(BufWriter::new(stdout)),
                },
            });
        };
        let name = path.display().to_string();
        let file = OutputFile::create(path).map_err(|error| blame(&name, &error))?;
        Ok(Output {
            name,
            replaces_file: path
                .metadata()
                .is_ok_and(|old| old.is_file() && old.len() > 0),
            sink: Sink::File(file),
        })
    }
}

/// Where results go. If it is dropped before [`Output::close`], an older file stays as it was.
pub(crate) struct Output {
    name: String,
    replaces_file: bool,
    sink: Sink,
}

enum Sink {
    Terminal(Stdout),
    Pipe(BufWriter<Stdout>),
    File(OutputFile),
}

impl Output {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn replaces_file(&self) -> bool {
        self.replaces_file
    }

    pub(crate) fn put(&mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let text = text.as_ref();
        let written = match &mut self.sink {
            Sink::Terminal(terminal) => terminal.write_all(printable_lines(text).as_bytes()),
            Sink::Pipe(pipe) => pipe.write_all(text),
            Sink::File(file) => file.write_all(text),
        };
        written.map_err(|error| blame(&self.name, &error))
    }

    pub(crate) fn close(self) -> io::Result<()> {
        let closed = match self.sink {
            Sink::Terminal(mut terminal) => terminal.flush(),
            Sink::Pipe(mut pipe) => pipe.flush(),
            Sink::File(file) => file.finish(),
        };
        closed.map_err(|error| blame(&self.name, &error))
    }
}

fn blame(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
