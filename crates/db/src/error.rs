//! What can go wrong.

use std::sync::Arc;
use std::{fmt, io};

use kifu_go::{Diagnostic, Severity};
use kifu_output::printable;

/// Whatever the work of a scan fails with.
pub(crate) type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// A game or a source that could not be read.
///
/// It displays as `name:line:column: message`, with control characters spelt out. After the first
/// game of a source, the message starts with the game's number.
#[derive(Clone, Debug)]
pub struct Error(Box<Cause>);

#[derive(Clone, Debug)]
enum Cause {
    Input(kifu_input::Error),
    Sgf { name: Box<str>, error: kifu::Error },
    Other(Other),
}

#[derive(Clone, Debug)]
struct Other {
    kind: ErrorKind,
    code: &'static str,
    name: Box<str>,
    /// The game's number, and the line.
    place: Option<(u64, u64)>,
    error: Arc<dyn std::error::Error + Send + Sync>,
}

/// The kinds of [`Error`], by the layer that met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A path that the caller gave does not exist.
    NotFound,
    /// A file, folder or archive could not be read.
    Input,
    /// The bytes were read, and the parser refused them. [`Error::sgf`] says where.
    Sgf,
    /// A GIB, NGF, UGF or OGS record could not be converted.
    Record,
    /// The caller's work failed with an error that is not the parser's. [`Error::work`] has it.
    Work,
}

impl Error {
    #[cold]
    pub(crate) fn in_source(name: &str, error: kifu::Error) -> Self {
        // A fault in an archive comes back through the parser, which was reading a member.
        match error.io_error().and_then(kifu_input::Error::from_io) {
            Some(error) => error.clone().into(),
            None => Self(Box::new(Cause::Sgf {
                name: name.into(),
                error,
            })),
        }
    }

    #[cold]
    pub(crate) fn in_work(name: &str, game: &kifu::Game<'_>, error: AnyError) -> Self {
        let of_go = error.downcast_ref::<kifu_go::Error>();
        if let Some(error) = of_go.map_or(error.downcast_ref(), kifu_go::Error::sgf) {
            return Self::in_source(name, error.clone());
        }
        Self(Box::new(Cause::Other(Other {
            kind: ErrorKind::Work,
            code: of_go.map_or("work-failed", kifu_go::Error::code),
            name: name.into(),
            place: Some((game.number(), game.position(game.offset()).line())),
            error: error.into(),
        })))
    }

    /// As [`in_work`](Self::in_work), for a game that is written without its edits.
    #[cold]
    pub(crate) fn in_edit(name: &str, game: &kifu::Game<'_>, error: AnyError) -> Self {
        let mut error = Self::in_work(name, game, error);
        if let Cause::Other(other) = &mut *error.0
            && other.code == "work-failed"
        {
            other.code = "not-edited";
        }
        error
    }

    pub(crate) fn in_record(name: &str, number: u64, error: kifu_go::records::Error) -> Self {
        Self(Box::new(Cause::Other(Other {
            kind: ErrorKind::Record,
            code: error.code(),
            name: name.into(),
            place: Some((number, error.line())),
            error: Arc::new(error),
        })))
    }

    pub(crate) fn io(name: &str, error: io::Error) -> Self {
        // A stream has named its own fault.
        if let Some(error) = kifu_input::Error::from_io(&error) {
            return error.clone().into();
        }
        Self(Box::new(Cause::Other(Other {
            kind: ErrorKind::Input,
            code: kifu::ErrorKind::Io.code(),
            name: name.into(),
            place: None,
            error: Arc::new(error),
        })))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match &*self.0 {
            Cause::Input(error) if error.kind() == kifu_input::ErrorKind::NotFound => {
                ErrorKind::NotFound
            }
            Cause::Input(_) => ErrorKind::Input,
            Cause::Sgf { .. } => ErrorKind::Sgf,
            Cause::Other(other) => other.kind,
        }
    }

    /// A stable name for the cause, such as `truncated-archive`.
    pub fn code(&self) -> &'static str {
        match &*self.0 {
            Cause::Input(error) => error.code(),
            Cause::Sgf { error, .. } => error.code(),
            Cause::Other(other) => other.code,
        }
    }

    /// The file or member that was being read, as a game's source would name it.
    pub fn name(&self) -> &str {
        match &*self.0 {
            Cause::Input(error) => error.name(),
            Cause::Sgf { name, .. } | Cause::Other(Other { name, .. }) => name,
        }
    }

    /// The cause, without the name or the position.
    pub fn message(&self) -> String {
        match &*self.0 {
            Cause::Input(error) => error.message().to_string(),
            Cause::Sgf { error, .. } => error.message(),
            Cause::Other(other) => other.error.to_string(),
        }
    }

    /// The parser's error, which has the game's number, the line and the column.
    pub fn sgf(&self) -> Option<&kifu::Error> {
        match &*self.0 {
            Cause::Sgf { error, .. } => Some(error),
            _ => None,
        }
    }

    /// The error that the caller's work returned, for [`ErrorKind::Work`].
    pub fn work(&self) -> Option<&(dyn std::error::Error + Send + Sync + 'static)> {
        match &*self.0 {
            Cause::Other(other) if other.kind == ErrorKind::Work => Some(&*other.error),
            _ => None,
        }
    }

    /// The number of the game or record, from 1, unless the fault is the whole source's.
    pub fn game(&self) -> Option<u64> {
        self.place().map(|(game, _)| game)
    }

    /// The line of the fault, from 1. For the caller's work it is the game's first.
    pub fn line(&self) -> Option<u64> {
        self.place().map(|(_, line)| line)
    }

    fn place(&self) -> Option<(u64, u64)> {
        match &*self.0 {
            Cause::Input(_) => None,
            Cause::Sgf { error, .. } => Some((error.game(), error.line())),
            Cause::Other(other) => other.place,
        }
    }
}

impl From<kifu_input::Error> for Error {
    fn from(error: kifu_input::Error) -> Self {
        Self(Box::new(Cause::Input(error)))
    }
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let whole = || Self::new(Severity::Error, error.code(), error.message());
        match (error.sgf(), error.place()) {
            (Some(error), _) => error.into(),
            (None, Some((game, line))) => whole().on_line(game, line),
            (None, None) => whole(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(self.name()))?;
        if let Some((game, line)) = self.place() {
            write!(f, ":{line}")?;
            if let Some(error) = self.sgf() {
                write!(f, ":{}", error.column())?;
            }
            if game > 1 {
                write!(f, ": game {game}")?;
            }
        }
        write!(f, ": {}", printable(&self.message()))
    }
}

impl std::error::Error for Error {}

/// Says where the file was, since the user did not name it.
pub(crate) fn in_temporary_file(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    kifu_output::cannot_write(
        format_args!("a temporary file in {}", folder.display()),
        &error,
    )
}

/// Text that does not spell a field, a format or a criterion. It says what would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    pub(crate) fn expected(expected: impl fmt::Display, found: &str) -> Self {
        Self::new(format_args!(
            "expected {expected}, not '{}'",
            printable(found)
        ))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseError {}
