//! Why a pattern cannot be read.

use std::fmt;

use kifu::Game;

use crate::text::pad;

/// Text that is no [`Pattern`](crate::Pattern). It displays as `line:column: message`.
///
/// ```
/// let error = "X O\nO K".parse::<kifu_go::Pattern>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError {
    line: u64,
    column: u64,
    message: String,
}

impl PatternError {
    pub(super) fn new(line: u64, column: u64, message: impl fmt::Display) -> PatternError {
        PatternError {
            line,
            column,
            message: message.to_string(),
        }
    }

    /// A fault at an offset of a game's source.
    pub(super) fn at(game: &Game<'_>, offset: u64, message: impl fmt::Display) -> PatternError {
        let position = game.position(offset);
        PatternError::new(position.line(), position.column(), message)
    }

    /// A fault of a game as a whole.
    pub(super) fn of_game(game: &Game<'_>, message: impl fmt::Display) -> PatternError {
        PatternError::at(game, game.offset(), message)
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column of the fault, from 1.
    pub fn column(&self) -> u64 {
        self.column
    }

    /// The cause, without the line and the column.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            format_args!("{}:{}: {}", self.line, self.column, self.message),
        )
    }
}

impl std::error::Error for PatternError {}
