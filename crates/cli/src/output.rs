//! Where results go: standard output or `-o FILE`.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use kifu_output::{OutputFile, printable_lines};

use crate::failure::Failure;
use crate::input::{InputArgs, is_standard};
use crate::progress::Progress;
use crate::report::Report;

/// The capacity of a pipe on Linux.
const BUFFER_SIZE: usize = 64 << 10;

#[derive(Debug, clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, compressed if its name ends in .gz or .zst
    ///
    /// The file appears only when it is complete, so a failure or an interruption leaves an older
    /// file as it was. For fmt, filter and dedupe it may be one of the inputs.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// The file to write, or `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard(path))
    }

    /// Opens the output for results that are not SGF, and so cannot stand in for an input.
    pub(crate) fn open(&self, input: &InputArgs, report: &Report) -> Result<Output, Failure> {
        match self.path() {
            Some(path) if path.is_file() && input.reads(path) => Err(Failure::usage(format_args!(
                "{} is an input, and its games would be lost; write to another file",
                path.display()
            ))),
            _ => self.open_for_games(input, report),
        }
    }

    pub(crate) fn open_for_games(
        &self,
        input: &InputArgs,
        report: &Report,
    ) -> Result<Output, Failure> {
        let Some(path) = self.path() else {
            let sink = if io::stdout().is_terminal() {
                Sink::Terminal(report.progress().clone())
            } else {
                Sink::Pipe(BufWriter::with_capacity(BUFFER_SIZE, io::stdout()))
            };
            return Ok(Output {
                sink,
                name: "standard output".into(),
                replaces: Replaces::Nothing,
            });
        };
        let name = path.display().to_string();
        let replaces = match path.metadata() {
            Ok(file) if file.is_file() && input.covers(path) => Replaces::Input,
            Ok(file) if file.is_file() && file.len() > 0 => Replaces::File,
            _ => Replaces::Nothing,
        };
        let file = OutputFile::create(path).map_err(|error| named(&error, &name))?;
        Ok(Output {
            sink: Sink::File(file),
            name,
            replaces,
        })
    }
}

/// Takes the results, and must end in [`Report::finish`].
///
/// On a terminal, [`Write`] spells out control characters, since they may have come from a file.
#[derive(Debug)]
pub(crate) struct Output {
    sink: Sink,
    name: String,
    replaces: Replaces,
}

#[derive(Debug)]
enum Sink {
    Terminal(Progress),
    Pipe(BufWriter<Stdout>),
    File(OutputFile),
}

/// What would be lost if the output took its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replaces {
    Nothing,
    File,
    Input,
}

impl Output {
    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal(_))
    }

    /// Whether this is a terminal that should get colours.
    pub(crate) fn wants_color(&self) -> bool {
        self.is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// The width of the terminal, if this is one.
    pub(crate) fn columns(&self) -> Option<usize> {
        let (width, _) = terminal_size::terminal_size_of(io::stdout())?;
        self.is_terminal().then_some(width.0.into())
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn replaces(&self) -> Replaces {
        self.replaces
    }

    /// Writes text that may hold colours. Whatever in it came from a file must be `printable`.
    pub(crate) fn write_styled(&mut self, text: &[u8]) -> io::Result<()> {
        let written = match &mut self.sink {
            // Most games give `check` nothing to say, and that must not keep the bar away.
            Sink::Terminal(_) if text.is_empty() => Ok(()),
            Sink::Terminal(progress) => progress.aside(|| io::stdout().write_all(text)),
            Sink::Pipe(pipe) => pipe.write_all(text),
            Sink::File(file) => file.write_all(text),
        };
        written.map_err(|error| named(&error, &self.name))
    }

    pub(crate) fn close(mut self) -> io::Result<()> {
        match self.sink {
            Sink::File(file) => file.finish().map_err(|error| named(&error, &self.name)),
            Sink::Terminal(_) | Sink::Pipe(_) => self.flush(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_terminal() {
            return self.write_styled(printable_lines(bytes).as_bytes());
        }
        self.write_styled(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match &mut self.sink {
            Sink::Terminal(_) => io::stdout().flush(),
            Sink::Pipe(pipe) => pipe.flush(),
            Sink::File(file) => file.flush(),
        };
        flushed.map_err(|error| named(&error, &self.name))
    }
}

#[cold]
pub(crate) fn named(error: &io::Error, name: &str) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
