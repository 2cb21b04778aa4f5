//! The position in each open line of a game, from its tags onwards.

use crate::board::position::Position;
use crate::board::{Board, Move};
use crate::error::{Error, ErrorKind, quote};
use crate::notation::san::San;

/// Values of the `Variant` tag that mean ordinary chess, as [`simplify`] leaves them.
const ORDINARY: &[&str] = &[
    "",
    "standard",
    "standardchess",
    "chess",
    "normal",
    "classical",
    "fromposition",
    "oddschess",
    "thematic",
];

/// Parts of the values that mean Chess960.
const CHESS960: &[&str] = &["960", "fischer", "freestyle", "frc", "wildfr"];

fn simplify(variant: &str) -> String {
    let letters = variant.chars().filter(|c| c.is_alphanumeric());
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether a `Variant` tag means Chess960 rather than ordinary chess.
pub(super) fn is_chess960(variant: &str) -> Result<bool, Error> {
    let name = simplify(variant);
    if ORDINARY.contains(&name.as_str()) {
        Ok(false)
    } else if CHESS960.iter().any(|part| name.contains(part)) {
        Ok(true)
    } else {
        let message = format!("moves of the variant {} cannot be played", quote(variant));
        Err(Error::new(ErrorKind::UnsupportedVariant, message))
    }
}

/// The board that a `FEN` tag sets up.
pub(super) fn set_up(fen: &str, chess960: bool) -> Result<Board, Error> {
    if fen.trim().is_empty() {
        return Ok(Board::initial());
    }
    let mut position: Position = fen.parse()?;
    position.drop_impossible_rights(chess960);
    position.validate_for_play()?;
    Ok(Board(position))
}

/// How far a line has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineState {
    /// The last position that is known.
    pub(super) board: Board,
    /// How many moves lead here.
    pub(super) ply: u64,
    /// Whether all of them could be played, so that `board` is the position here.
    pub(super) known: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Lines {
    pub(super) now: LineState,
    /// The state before the last move, where a variation would start.
    pub(super) before: LineState,
    /// `now` and `before` of each line that a variation interrupts.
    outer: Vec<(LineState, LineState)>,
}

impl Lines {
    /// With no board, moves are only counted.
    pub(super) fn new(board: Option<Board>) -> Self {
        let start = LineState {
            board: board.unwrap_or(Board::initial()),
            ply: 0,
            known: board.is_some(),
        };
        Self {
            now: start,
            before: start,
            outer: Vec::new(),
        }
    }

    /// Plays a move, unless an earlier one of this line could not be played.
    #[inline]
    pub(super) fn play(&mut self, san: San) -> Option<Result<Move, Error>> {
        self.before = self.now;
        self.now.ply += 1;
        if !self.now.known {
            return None;
        }
        let played = self.now.board.play_san(san);
        self.now.known = played.is_ok();
        Some(played)
    }

    pub(super) fn depth(&self) -> usize {
        self.outer.len()
    }

    pub(super) fn start_variation(&mut self) {
        self.outer.push((self.now, self.before));
        self.now = self.before;
    }

    pub(super) fn end_variation(&mut self) {
        if let Some(outer) = self.outer.pop() {
            (self.now, self.before) = outer;
        }
    }
}
