//! Something to tell the user about an input.

use std::fmt;
use std::ops::Range;

use kifu_chess::{Error, ErrorKind, Game};

/// An error or a warning, whichever layer it comes from.
pub(crate) struct Diagnostic {
    pub(crate) is_error: bool,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) source: String,
    pub(crate) game: Option<u64>,
    pub(crate) line: Option<u64>,
    pub(crate) column: Option<u64>,
    pub(crate) span: Option<Range<u64>>,
    pub(crate) ply: Option<u64>,
}

impl Diagnostic {
    /// An error about a whole source.
    pub(crate) fn new(source: &str, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            is_error: true,
            code,
            message: message.into(),
            source: source.to_owned(),
            game: None,
            line: None,
            column: None,
            span: None,
            ply: None,
        }
    }

    pub(crate) fn from_input(error: &kifu_input::Error) -> Self {
        Self::new(error.name(), error.code(), error.message())
    }

    pub(crate) fn from_pgn(source: &str, error: &Error) -> Self {
        if let Some(cause) = error.io_error().and_then(kifu_input::Error::from_io) {
            return Self::from_input(cause);
        }
        Self {
            // Neither of these means that anything is wrong with a game.
            is_error: !matches!(
                error.kind(),
                ErrorKind::StrayText | ErrorKind::UnsupportedVariant
            ),
            game: error.game(),
            line: error.line(),
            column: error.column(),
            span: error.span(),
            ply: error.ply(),
            ..Self::new(source, error.code(), error.message())
        }
    }

    /// Points at the start of a game.
    pub(crate) fn at(self, game: &Game<'_>) -> Self {
        Self {
            game: Some(game.number()),
            line: Some(game.line()),
            column: Some(game.column()),
            ..self
        }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self {
            is_error: false,
            ..self
        }
    }

    pub(crate) fn severity(&self) -> &'static str {
        if self.is_error { "error" } else { "warning" }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity(), self.source)?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        if let Some(game) = self.game {
            write!(f, ": game {game}")?;
        }
        write!(f, ": {} [{}]", self.message, self.code)
    }
}

/// Whether the text was read, and only playing it failed.
pub(crate) fn is_about_play(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::BadFen
            | ErrorKind::IllegalPosition
            | ErrorKind::IllegalMove
            | ErrorKind::AmbiguousMove
            | ErrorKind::UnsupportedVariant
    )
}
