//! What can go wrong, and how a fault travels up through the layers around a stream.

use std::fmt::{self, Write};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// An input, or a part of one, that could not be read.
///
/// It displays as `name: message`, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    name: Box<str>,
    message: Box<str>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A path that the caller gave does not exist.
    NotFound,
    /// The operating system could not open or read something.
    Io,
    /// An archive or a compressed stream ends too early.
    Truncated,
    /// An archive or a compressed stream is damaged.
    Corrupt,
    /// An archive, or some of its members, need a password.
    Encrypted,
    /// A format or a compression method that this crate does not read, or a window of more than
    /// 2 GiB.
    Unsupported,
    /// A part of a split archive is missing.
    MissingPart,
    /// A symbolic link leads to a folder that contains it.
    LinkLoop,
    /// More than [`MAX_DEPTH`](crate::MAX_DEPTH) archives and compressions are nested.
    TooDeep,
    /// A decompressor could not get the memory that the data asks for. The data may be intact.
    OutOfMemory,
    /// A path that the caller gave names a member that its archive does not have.
    MissingMember,
}

/// In the order of [`ErrorKind`].
const CODES: [&str; ErrorKind::MissingMember as usize + 1] = [
    "not-found",
    "io",
    "truncated-archive",
    "corrupt-archive",
    "encrypted-archive",
    "unsupported-archive",
    "missing-part",
    "link-loop",
    "nested-too-deep",
    "out-of-memory",
    "missing-member",
];

impl Error {
    pub(crate) fn new(kind: ErrorKind, name: &str, message: impl fmt::Display) -> Self {
        let (name, message) = (name.into(), message.to_string().into());
        Self {
            kind,
            name,
            message,
        }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A stable name for the kind, such as `truncated-archive`.
    pub fn code(&self) -> &'static str {
        CODES[self.kind as usize]
    }

    /// Every value of [`Self::code`].
    pub fn codes() -> &'static [&'static str] {
        &CODES
    }

    /// The file or member that was being read, in the form of [`Stream::name`](crate::Stream::name).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cause, without the name.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Finds the `Error` inside an [`io::Error`] that a [`Stream`](crate::Stream) returned.
    pub fn from_io(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Names come from archives, and must not be able to steer a terminal.
        let text = [&self.name, ": ", &self.message];
        for c in text.into_iter().flat_map(str::chars) {
            if c.is_control() {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        // Never `UnexpectedEof`, which some readers take for the end of their input.
        let kind = match error.kind {
            ErrorKind::NotFound | ErrorKind::MissingMember => io::ErrorKind::NotFound,
            ErrorKind::Truncated | ErrorKind::Corrupt => io::ErrorKind::InvalidData,
            ErrorKind::Unsupported => io::ErrorKind::Unsupported,
            ErrorKind::OutOfMemory => io::ErrorKind::OutOfMemory,
            _ => io::ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}

/// An error that has no name yet.
///
/// One cut in a `.tar.gz` is met by the member, the tar reader and the gzip reader in turn. They
/// all hold clones of one `Fault`, which remembers whether the caller has been told.
#[derive(Clone, Debug)]
pub(crate) struct Fault(Arc<Cause>);

#[derive(Debug)]
struct Cause {
    kind: ErrorKind,
    message: String,
    reported: AtomicBool,
}

impl Fault {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let (message, reported) = (message.to_string(), AtomicBool::new(false));
        Self(Arc::new(Cause {
            kind,
            message,
            reported,
        }))
    }

    pub(crate) fn corrupt(format: &str, cause: impl fmt::Display) -> Self {
        Self::new(
            ErrorKind::Corrupt,
            format_args!("the {format} data is damaged: {cause}"),
        )
    }

    pub(crate) fn cut_short(what: &str, at: u64) -> Self {
        Self::new(
            ErrorKind::Truncated,
            format_args!("the {what} is cut short at byte {at}"),
        )
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn is_reported(&self) -> bool {
        self.0.reported.load(Ordering::Relaxed)
    }

    /// Names the fault for the caller, and notes that the caller knows of it.
    pub(crate) fn report(&self, name: &str) -> Error {
        self.0.reported.store(true, Ordering::Relaxed);
        Error::new(self.0.kind, name, &self.0.message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Fault {}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error
            .downcast()
            .unwrap_or_else(|error| Self::new(ErrorKind::Io, error))
    }
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}
