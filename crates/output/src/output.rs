//! Where a command's results go: a terminal, a pipe or a file.

use std::fmt;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;

use crate::file::OutputFile;
use crate::replace::stamp::Stamp;
use crate::terminal::printable_lines;

/// The capacity of a pipe on Linux.
const BUFFER_SIZE: usize = 64 << 10;

/// Standard output, or an [`OutputFile`]. It must end in [`finish`](Self::finish); if it is dropped
/// before that, an older file stays as it was.
///
/// On a terminal, [`Write`] spells out control characters, since they may have come from a file.
/// Every error says what could not be written.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.sgf");
/// let mut output = kifu_output::Output::open(Some(&path))?;
/// output.write_all(b"(;B[pd])")?;
/// output.finish()?;
/// assert!(kifu_output::Output::open(Some(&path))?.replaces_file());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Output {
    sink: Sink,
    name: String,
    replaces_file: bool,
}

enum Sink {
    Terminal(Box<MakeRoom>),
    Pipe(BufWriter<Stdout>),
    File(OutputFile),
}

type MakeRoom = dyn Fn(&mut dyn FnMut()) + Send;

impl Output {
    /// Prepares to write the file at `path`, or standard output for `None` and `-`.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let sink = if io::stdout().is_terminal() {
                // The Windows console prints escape sequences as text until it is told otherwise.
                anstyle_query::windows::enable_ansi_colors();
                Sink::Terminal(Box::new(|write| write()))
            } else {
                Sink::Pipe(BufWriter::with_capacity(BUFFER_SIZE, io::stdout()))
            };
            return Ok(Self {
                sink,
                name: "standard output".into(),
                replaces_file: false,
            });
        };
        let name = path.display().to_string();
        let file = OutputFile::create(path).map_err(|error| cannot_write(&name, &error))?;
        Ok(Self {
            sink: Sink::File(file),
            name,
            replaces_file: path
                .metadata()
                .is_ok_and(|old| old.is_file() && old.len() > 0),
        })
    }

    /// Hands each write to a terminal to `make_room`, which can take a progress bar away while it
    /// calls it.
    #[must_use]
    pub fn share_terminal(mut self, make_room: impl Fn(&mut dyn FnMut()) + Send + 'static) -> Self {
        if let Sink::Terminal(old) = &mut self.sink {
            *old = Box::new(make_room);
        }
        self
    }

    /// As [`OutputFile::replace_only`]. It means nothing to standard output.
    pub fn replace_only(&mut self, stamp: Stamp) {
        if let Sink::File(file) = &mut self.sink {
            file.replace_only(stamp);
        }
    }

    /// The file's path, or `standard output`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether [`finish`](Self::finish) would replace a file that is not empty.
    pub fn replaces_file(&self) -> bool {
        self.replaces_file
    }

    /// Whether a person is reading.
    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal(_))
    }

    /// Writes text that may hold colours. Whatever in it came from a file must be
    /// [`printable`](crate::printable).
    pub fn write_styled(&mut self, text: &[u8]) -> io::Result<()> {
        let written = match &mut self.sink {
            // Most games give a checker nothing to say, and that must not keep the bar away.
            Sink::Terminal(_) if text.is_empty() => Ok(()),
            Sink::Terminal(make_room) => {
                let mut written = Ok(());
                make_room(&mut || written = io::stdout().write_all(text));
                written
            }
            Sink::Pipe(pipe) => pipe.write_all(text),
            Sink::File(file) => file.write_all(text),
        };
        written.map_err(|error| cannot_write(&self.name, &error))
    }

    /// Writes what is buffered, and puts a file in the place of any older one.
    pub fn finish(mut self) -> io::Result<()> {
        match self.sink {
            Sink::File(file) => file
                .finish()
                .map_err(|error| cannot_write(&self.name, &error)),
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
        flushed.map_err(|error| cannot_write(&self.name, &error))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// An error of the same kind that says `cannot write NAME: cause`.
#[cold]
pub fn cannot_write(name: impl fmt::Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
