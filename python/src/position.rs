//! From Python's keywords to a pattern.

use kifu_go::{Pattern, Size};
use pyo3::prelude::*;

use crate::fault::invalid;

/// The keywords that choose games by a position.
#[derive(FromPyObject)]
pub(crate) struct Position {
    /// A file's contents.
    pattern: Option<Vec<u8>>,
    moves_played: Option<String>,
    no_swap: bool,
}

impl Position {
    /// Moves are played on a board of this size.
    pub(crate) fn pattern(self, size: Size) -> PyResult<Option<Pattern>> {
        let pattern = match (self.pattern, self.moves_played) {
            (Some(bytes), _) => Pattern::parse(&bytes).map_err(|error| {
                let (line, column, cause) = (error.line(), error.column(), error.message());
                invalid("pattern", format!("line {line}, column {column}: {cause}"))
            })?,
            (None, Some(moves)) => Pattern::after_moves(&moves, size)
                .map_err(|error| invalid("moves_played", error.message()))?,
            (None, None) => return Ok(None),
        };
        Ok(Some(pattern.swap_colors(!self.no_swap)))
    }
}
