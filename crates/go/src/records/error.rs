//! Why a record cannot be converted, and what a conversion left out or guessed.

use std::fmt::{self, Display};

const DAMAGED: &str = "damaged-record";
const SCRAMBLED: &str = "scrambled-record";
const TOO_LONG: &str = "record-too-long";
const LEFT_OUT: &str = "record-left-out";
const GUESS: &str = "record-guess";
const NUMBERING: &str = "record-numbering";
const CHARSET: &str = "record-charset";

pub(crate) const CODES: [&str; 7] = [
    DAMAGED, SCRAMBLED, TOO_LONG, LEFT_OUT, GUESS, NUMBERING, CHARSET,
];

/// Why a record cannot be converted. It displays as the cause, without the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: u64,
    code: &'static str,
    message: String,
}

impl Error {
    fn new(line: u64, code: &'static str, message: impl Display) -> Error {
        Error {
            line,
            code,
            message: message.to_string(),
        }
    }

    pub(super) fn damaged(line: u64, message: impl Display) -> Error {
        Error::new(line, DAMAGED, message)
    }

    pub(super) fn expected(line: u64, what: impl Display, found: &str) -> Error {
        let found = Quoted(found);
        Error::damaged(line, format_args!("expected {what}, found {found}"))
    }

    pub(super) fn scrambled(line: u64) -> Error {
        let message = "this record is scrambled; save it again as plain UGF or SGF";
        Error::new(line, SCRAMBLED, message)
    }

    pub(super) fn too_long(line: u64, what: &str, limit: usize) -> Error {
        let message = format!("{what} may have {} MiB at most", limit >> 20);
        Error::new(line, TOO_LONG, message)
    }

    /// The line of the file, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A stable name for the cause: `damaged-record`, `scrambled-record` or `record-too-long`.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

impl std::error::Error for Error {}

/// Something that a conversion left out or guessed. It displays as the cause, without the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    code: &'static str,
    message: String,
}

impl Warning {
    /// The line of the file, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A stable name for the cause: `record-left-out`, `record-guess`, `record-numbering` or
    /// `record-charset`.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// The warnings of one record.
#[derive(Default)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    /// More would only bury the first ones.
    const MOST: usize = 20;

    pub(super) fn left_out(&mut self, line: u64, what: impl Display) {
        self.add(line, LEFT_OUT, format_args!("left out {what}"));
    }

    pub(super) fn guess(&mut self, line: u64, message: impl Display) {
        self.add(line, GUESS, message);
    }

    pub(super) fn numbering(&mut self, line: u64, message: impl Display) {
        self.add(line, NUMBERING, message);
    }

    pub(super) fn charset(&mut self, line: u64, message: impl Display) {
        self.add(line, CHARSET, message);
    }

    /// Adds a warning, unless the same has been said of another line.
    fn add(&mut self, line: u64, code: &'static str, message: impl Display) {
        let message = match self.0.len() {
            ..Self::MOST => message.to_string(),
            Self::MOST => format!("{message}; further warnings for this record are not given"),
            _ => return,
        };
        if self.0.iter().all(|earlier| earlier.message != message) {
            self.0.push(Warning {
                line,
                code,
                message,
            });
        }
    }

    pub(super) fn into_sorted(mut self) -> Vec<Warning> {
        self.0.sort_by_key(|warning| warning.line);
        self.0
    }
}

/// The start of some text from the record, in quotes and with control characters escaped.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(40) {
            Some((end, _)) => write!(f, "{:?}...", &self.0[..end]),
            None => write!(f, "{:?}", self.0),
        }
    }
}
