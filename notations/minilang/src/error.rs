//! The error that all three languages report.

use std::fmt;

use crate::cursor::{Position, is_line_end};

/// How many characters an excerpt shows on either side of the fault.
const EXCERPT_REACH: usize = 50;

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    at: Position,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are neither UTF-8 nor UTF-16.
    Encoding,
    /// The grammar does not allow what stands here.
    Syntax,
    /// A number is too large, or is zero where it must be positive.
    NumberRange,
    /// Assignments: a line ends before its value's closing quote.
    UnclosedQuote,
    /// Maraffone: two players share a name, or one player has two hands.
    DuplicatePlayer,
    /// Maraffone: a name is in neither pair.
    UnknownPlayer,
    /// Maraffone: partners sit side by side.
    Seating,
    /// Maraffone: a card is dealt twice.
    DuplicateCard,
    /// Maraffone: the wrong player names trumps.
    TrumpCaller,
    /// Maraffone: a player plays out of turn.
    OutOfTurn,
    /// Maraffone: a player plays a card that they do not hold.
    CardNotHeld,
    /// Maraffone: a player who can follow suit does not.
    FollowSuit,
    /// Maraffone: a deal follows the end of the match.
    MatchOver,
    /// MemoryPlus: a choice comes before `start`.
    NotStarted,
    /// MemoryPlus: a cell is off the grid.
    OffGrid,
    /// MemoryPlus: a cell's card is already matched.
    AlreadyMatched,
    /// MemoryPlus: a choice names one cell twice.
    SameCell,
    /// MemoryPlus: more help is asked for than there are cards.
    TooMuchHelp,
}

impl ErrorKind {
    /// The kind's stable name, such as `follow-suit`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Encoding => "encoding",
            Self::Syntax => "syntax",
            Self::NumberRange => "number-range",
            Self::UnclosedQuote => "unclosed-quote",
            Self::DuplicatePlayer => "duplicate-player",
            Self::UnknownPlayer => "unknown-player",
            Self::Seating => "seating",
            Self::DuplicateCard => "duplicate-card",
            Self::TrumpCaller => "trump-caller",
            Self::OutOfTurn => "out-of-turn",
            Self::CardNotHeld => "card-not-held",
            Self::FollowSuit => "follow-suit",
            Self::MatchOver => "match-over",
            Self::NotStarted => "not-started",
            Self::OffGrid => "off-grid",
            Self::AlreadyMatched => "already-matched",
            Self::SameCell => "same-cell",
            Self::TooMuchHelp => "too-much-help",
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, at: Position, message: String) -> Self {
        Self { kind, at, message }
    }

    /// Adds advice to the end of the message.
    pub(crate) fn hint(mut self, advice: &str) -> Self {
        self.message.extend(["; ", advice]);
        self
    }

    /// What kind of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The stable name of the [`kind`](Self::kind).
    pub fn code(&self) -> &'static str {
        self.kind.code()
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.at.line
    }

    /// The column of the fault, in characters, from 1.
    pub fn column(&self) -> u64 {
        self.at.column
    }

    /// What was expected and what was found, without the position.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The faulty line of `text`, clipped if it is long, over a caret that marks the fault.
    /// It holds no control characters, and is `None` if the line is blank.
    ///
    /// ```
    /// let text = "start level hard";
    /// let error = kifu_minilang::memoryplus::parse(text).unwrap_err();
    /// assert_eq!(error.excerpt(text).unwrap(), "start level hard\n            ^");
    /// ```
    pub fn excerpt(&self, text: &str) -> Option<String> {
        let (before, after) = text.split_at_checked(self.at.offset)?;
        let before: String = clip(before.chars().rev()).chars().rev().collect();
        let after = clip(after.chars());
        let line = format!("{before}{after}");
        let indent = unicode_width::UnicodeWidthStr::width(before.as_str());
        (!line.trim().is_empty()).then(|| format!("{line}\n{:indent$}^", ""))
    }
}

/// The first few `chars` of a line, made safe to print.
fn clip(chars: impl Iterator<Item = char>) -> String {
    let mut chars = chars
        .take_while(|&c| !is_line_end(c))
        .filter(|&c| c != '\u{feff}')
        .map(|c| match c {
            _ if c.is_whitespace() => ' ',
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        });
    let mut clipped: String = chars.by_ref().take(EXCERPT_REACH).collect();
    clipped.extend(chars.next().map(|_| '…'));
    clipped
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column, .. } = self.at;
        write!(f, "line {line}, column {column}: {}", self.message)
    }
}

impl std::error::Error for Error {}
