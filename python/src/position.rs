//! From Python's keywords to a pattern.

use kifu::Color;
use kifu_go::{Pattern, Size};
use pyo3::prelude::*;

use crate::fault::invalid;

/// The keywords that choose games by a position.
#[derive(FromPyObject)]
pub(crate) struct Position {
    /// A file's contents.
    pattern: Option<Vec<u8>>,
    moves_played: Option<String>,
    any_order: bool,
    is_white_to_play: Option<bool>,
    no_swap: bool,
}

impl Position {
    /// Points are named on a board of this size.
    pub(crate) fn pattern(self, size: Size) -> PyResult<Option<Pattern>> {
        let pattern = match (self.pattern, self.moves_played.as_deref()) {
            (Some(bytes), moves) => (read(&bytes)?.named_on(size)).followed_by(moves.unwrap_or("")),
            (None, Some(moves)) => Pattern::after_moves(moves, size),
            (None, None) => return Ok(None),
        };
        let mut pattern = pattern.map_err(|error| invalid("moves_played", error.message()))?;
        if self.any_order {
            pattern = pattern.any_order();
        }
        let color = |is_white| if is_white { Color::White } else { Color::Black };
        let to_play = self.is_white_to_play.map(color);
        Ok(Some(pattern.to_play(to_play).swap_colors(!self.no_swap)))
    }
}

fn read(bytes: &[u8]) -> PyResult<Pattern> {
    Pattern::parse(bytes).map_err(|error| {
        let (line, column, cause) = (error.line(), error.column(), error.message());
        invalid("pattern", format!("line {line}, column {column}: {cause}"))
    })
}
