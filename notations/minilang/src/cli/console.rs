//! Arguments, input, output, diagnostics and exit statuses, alike for the three commands.

use std::fmt::{self, Write as _};
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::error::Error;

/// Why a command did not succeed.
#[derive(Debug)]
pub(super) enum Failure {
    /// The input is bad or unreadable, and that has been reported.
    BadInput,
    /// The usage is wrong or the input does not exist, and that has been reported.
    Usage,
    Output(io::Error),
}

/// Parses the arguments, runs a command and works out its exit status.
pub(super) fn main<A: clap::Parser>(run: fn(A) -> Result<(), Failure>) -> ExitCode {
    let result = match A::try_parse() {
        Ok(arguments) => run(arguments),
        Err(usage) if usage.use_stderr() => {
            usage.print().ok();
            Err(Failure::Usage)
        }
        Err(help) => help.print().map_err(Failure::Output),
    };
    ExitCode::from(match result {
        Ok(()) => 0,
        Err(Failure::BadInput) => 1,
        Err(Failure::Usage) => 2,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(Failure::Output(error)) => {
            complain(&format!("error: cannot write the output: {error}"));
            2
        }
    })
}

/// Writes to standard output. A terminal is sent no control characters of the user's.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    let written = if output.is_terminal() {
        output.write_all(Inert(text).to_string().as_bytes())
    } else {
        output.write_all(text.as_bytes())
    };
    written
        .and_then(|()| output.flush())
        .map_err(Failure::Output)
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
fn complain(text: &str) {
    let line = format!("{}\n", Inert(text));
    io::stderr().write_all(line.as_bytes()).ok();
}

/// Displays text with its control characters, other than tab and LF, escaped as JSON escapes them.
struct Inert<'a>(&'a str);

impl fmt::Display for Inert<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if c.is_control() && !matches!(c, '\t' | '\n') {
                write!(f, "\\u{:04x}", u32::from(c))
            } else {
                f.write_char(c)
            }
        })
    }
}

/// A file, or `-` for standard input. Its methods report their own failures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source<'a>(pub(super) &'a Path);

impl Source<'_> {
    fn is_stdin(self) -> bool {
        self.0 == Path::new("-")
    }

    pub(super) fn open(self) -> Result<Box<dyn BufRead>, Failure> {
        if self.is_stdin() {
            return Ok(Box::new(io::stdin().lock()));
        }
        let file = File::open(self.0).map_err(|error| self.unreadable(&error))?;
        Ok(Box::new(BufReader::new(file)))
    }

    pub(super) fn read(self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let read = self.open()?.read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| self.unreadable(&error))
    }

    pub(super) fn unreadable(self, error: &io::Error) -> Failure {
        complain(&format!("{self}: error: cannot be read: {error}"));
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Failure::Usage,
            _ => Failure::BadInput,
        }
    }

    pub(super) fn warn(self, message: &str) {
        complain(&format!("{self}: warning: {message}"));
    }

    /// Reports an `error` in `text`, which is the whole source, or empty if it has no text.
    pub(super) fn reject(self, error: &Error, text: &str) -> Failure {
        self.reject_at(error.line(), error, text)
    }

    /// Reports an `error` in `text`, which lies on this `line` of the source.
    pub(super) fn reject_at(self, line: u64, error: &Error, text: &str) -> Failure {
        let (column, code, message) = (error.column(), error.code(), error.message());
        let mut report = format!("{self}:{line}:{column}: error[{code}]: {message}");
        for line in error.excerpt(text).unwrap_or_default().lines() {
            report.extend(["\n  | ", line]);
        }
        complain(&report);
        Failure::BadInput
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdin() {
            f.write_str("<stdin>")
        } else {
            self.0.display().fmt(f)
        }
    }
}
