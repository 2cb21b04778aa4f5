//! What can go wrong.

use std::fmt;

use kifu_output::printable;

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

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match &*self.0 {
            Cause::Input(error) if error.kind() == kifu_input::ErrorKind::NotFound => {
                ErrorKind::NotFound
            }
            Cause::Input(_) => ErrorKind::Input,
            Cause::Sgf { .. } => ErrorKind::Sgf,
        }
    }

    /// A stable name for the cause, such as `truncated-archive`.
    pub fn code(&self) -> &'static str {
        match &*self.0 {
            Cause::Input(error) => error.code(),
            Cause::Sgf { error, .. } => error.code(),
        }
    }

    /// The file or member that was being read, as a game's source would name it.
    pub fn name(&self) -> &str {
        match &*self.0 {
            Cause::Input(error) => error.name(),
            Cause::Sgf { name, .. } => name,
        }
    }

    /// The cause, without the name or the position.
    pub fn message(&self) -> String {
        match &*self.0 {
            Cause::Input(error) => error.message().to_string(),
            Cause::Sgf { error, .. } => error.message(),
        }
    }

    /// The parser's error, which has the game's number, the line and the column.
    pub fn sgf(&self) -> Option<&kifu::Error> {
        match &*self.0 {
            Cause::Input(_) => None,
            Cause::Sgf { error, .. } => Some(error),
        }
    }
}

impl From<kifu_input::Error> for Error {
    fn from(error: kifu_input::Error) -> Self {
        Self(Box::new(Cause::Input(error)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(self.name()))?;
        if let Some(error) = self.sgf() {
            write!(f, ":{}:{}", error.line(), error.column())?;
            if error.game() > 1 {
                write!(f, ": game {}", error.game())?;
            }
        }
        write!(f, ": {}", printable(&self.message()))
    }
}

impl std::error::Error for Error {}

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
