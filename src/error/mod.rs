//! Faults, as errors and as repairs.

pub(crate) mod kind;
pub(crate) mod position;

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use kind::{Case, ErrorKind};
use position::Position;

use crate::charset::Charset;

/// A fault in the input, and what recovery did about it.
///
/// ```
/// let options = kifu::Options::new().recover(true);
/// let game = options.games(b"(;B[pd]\n;W[dp]C)").next().unwrap()?;
/// let repair = game.repairs().next().unwrap();
/// assert_eq!((repair.code(), repair.line(), repair.column()), ("missing-value", 2, 7));
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Repair {
    pub(crate) kind: ErrorKind,
    pub(crate) game: u64,
    pub(crate) start: Position,
    pub(crate) len: u64,
    /// The charset that was taken, for [`ErrorKind::GuessedCharset`].
    pub(crate) guess: Charset,
    pub(crate) case: Option<Case>,
    pub(crate) is_lossy: bool,
}

impl Repair {
    pub(crate) fn new(kind: ErrorKind, game: u64, start: Position, len: u64) -> Self {
        Self {
            kind,
            game,
            start,
            len,
            guess: Charset::UTF_8,
            case: None,
            is_lossy: false,
        }
    }

    /// What skipped text means after so many games were cut at a `(`.
    pub(crate) fn after_cuts(self, cuts: u64) -> Self {
        match self.case {
            Some(Case::SurplusParen) if cuts > 0 => Self {
                kind: ErrorKind::DoubtfulCut,
                is_lossy: true,
                ..self
            },
            _ => self,
        }
    }

    /// What was wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The kind's stable code.
    pub fn code(&self) -> &'static str {
        self.kind.code()
    }

    /// The game's number, from 1. Text between games counts with the game after it, and text at
    /// the end with the last game.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// The bytes at fault. The range is empty where something is missing.
    pub fn span(&self) -> Range<u64> {
        self.start.offset()..self.start.offset() + self.len
    }

    /// Where the span starts.
    pub fn offset(&self) -> u64 {
        self.start.offset()
    }

    /// The line where the span starts, from 1.
    pub fn line(&self) -> u64 {
        self.start.line()
    }

    /// The column where the span starts, from 1, in characters.
    pub fn column(&self) -> u64 {
        self.start.column()
    }

    /// Whether something could be lost if what was read took the place of the input: text was
    /// skipped, bytes are no characters, or the charset, a cut, a value's end or a name is a guess.
    pub fn is_lossy(&self) -> bool {
        self.is_lossy
    }

    /// What was wrong and what was done, without the place.
    pub fn message(&self) -> String {
        if let Some(message) = self.case.and_then(|case| case.message(self.kind)) {
            return message.to_owned();
        }
        let wording = self.kind.wording();
        let message = format!("{}; {}", wording.problem, wording.remedy);
        // A long stretch may be games that could not be recognised, so its size matters.
        match (self.kind, self.len) {
            (ErrorKind::TextOutsideGame | ErrorKind::UnexpectedText, len @ 100..) => {
                format!("{message} ({len} bytes)")
            }
            (ErrorKind::GuessedCharset, _) => {
                format!(
                    "{message} {}; name the charset if that is wrong",
                    self.guess
                )
            }
            _ => message,
        }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, start) = (self.game, self.start);
        f.pad(&format!("game {game}, {start}: {}", self.message()))
    }
}

/// Why a game could not be read.
///
/// An error ends its game, and the reader's next item starts the next game. Only
/// [`ErrorKind::Io`] ends the whole stream, unless it is `WouldBlock`. Messages hold no control characters from the input.
///
/// ```
/// let error = kifu::Reader::new(b"(;B[pd]\n;w[dp])").find_map(Result::err).unwrap();
/// assert_eq!((error.code(), error.span()), ("irregular-name", 9..10));
/// assert_eq!(
///     error.to_string(),
///     "game 1, line 2, column 2: property must be in uppercase letters: found `w`; rename it",
/// );
/// ```
// Boxed, so that a `Result<Event, Error>` is no larger than an `Event`.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    fault: Repair,
    /// What was found, ready to print; or empty.
    found: String,
    io: Option<Arc<io::Error>>,
}

impl Error {
    #[cold]
    pub(crate) fn new(fault: Repair, found: impl Into<String>) -> Self {
        Self(Box::new(Details {
            fault,
            found: found.into(),
            io: None,
        }))
    }

    /// An error about an empty input, or about events, which do not know where they came from.
    pub(crate) fn placeless(kind: ErrorKind, found: impl Into<String>) -> Self {
        Self::new(Repair::new(kind, 1, Position::START, 0), found)
    }

    /// An error that quotes the start of the bytes at fault.
    pub(crate) fn quoting(fault: Repair, bytes: &[u8], charset: Charset) -> Self {
        Self::new(fault, quote(bytes, charset))
    }

    pub(crate) fn io(fault: Repair, error: io::Error) -> Self {
        Self(Box::new(Details {
            fault,
            found: error.to_string(),
            io: Some(Arc::new(error)),
        }))
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.fault.kind()
    }

    /// The kind's stable code.
    pub fn code(&self) -> &'static str {
        self.0.fault.code()
    }

    /// The game's number, from 1. Text between games counts with the game after it, and text at
    /// the end with the last game.
    pub fn game(&self) -> u64 {
        self.0.fault.game()
    }

    /// The bytes at fault. The range is empty where something is missing.
    pub fn span(&self) -> Range<u64> {
        self.0.fault.span()
    }

    /// The offset where the span starts.
    pub fn offset(&self) -> u64 {
        self.0.fault.start.offset()
    }

    /// The line where the span starts, from 1.
    pub fn line(&self) -> u64 {
        self.0.fault.line()
    }

    /// The column where the span starts, from 1, in characters.
    pub fn column(&self) -> u64 {
        self.0.fault.column()
    }

    /// The reader's own error, for [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }

    /// What is wrong and what to do about it, without the place.
    pub fn message(&self) -> String {
        let wording = self.kind().wording();
        let mut message = wording.problem.to_owned();
        for (separator, part) in [(": ", self.0.found.as_str()), ("; ", wording.advice)] {
            if !part.is_empty() {
                message.extend([separator, part]);
            }
        }
        message
    }
}

/// How many characters a message quotes.
const SHOWN: usize = 24;

/// Enough bytes for those, and to know whether there are more.
pub(crate) const QUOTED_BYTES: usize = 4 * SHOWN + 4;

/// Shows the start of some bytes in a message, or gives nothing if there are none.
pub(crate) fn quote(bytes: &[u8], charset: Charset) -> String {
    if bytes.is_empty() {
        return String::new();
    }
    let text = charset.decode(&bytes[..bytes.len().min(QUOTED_BYTES)]);
    let mut chars = text.chars();
    let mut quoted = String::from("found `");
    for c in chars.by_ref().take(SHOWN) {
        match c {
            '\\' | '"' | '\'' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + if chars.next().is_some() { "...`" } else { "`" }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, start) = (self.game(), self.0.fault.start);
        f.pad(&format!("game {game}, {start}: {}", self.message()))
    }
}

// The message already holds an I/O error's text, so naming it as the source would print it twice.
impl std::error::Error for Error {}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.0.fault == other.0.fault && self.0.found == other.0.found
    }
}

impl Eq for Error {}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(
            error
                .io_error()
                .map_or(io::ErrorKind::InvalidData, io::Error::kind),
            error,
        )
    }
}
