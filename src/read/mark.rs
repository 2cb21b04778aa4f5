//! What `kifu-db` needs to divide one file among threads, and to write one again.
//!
//! Between two games, a reader that recovers remembers only where it is and how many games it has
//! given and cut. So a thread can start at a guessed place, and its games can be moved to their true
//! numbers and lines once the part before has arrived there.

use std::io::Read;

use super::game::Game;
use super::push::{InputCoding, PushReader};
use super::stream::GameReader;
use super::utf16::ByteOrder;
use crate::charset::Charset;
use crate::error::position::{LineCounter, Position};
use crate::frame::Framer;

/// The state of a reader between two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Mark {
    pub games: u64,
    pub cuts: u64,
    pub offset: u64,
    pub line: u64,
    pub column: u64,
}

impl Mark {
    /// Before any byte.
    pub const START: Self = Self::new(0, 0, Position::START);

    /// Where a game starts, with its own number.
    pub fn start_of(game: &Game<'_>) -> Self {
        Self::new(game.number(), game.frame.cuts, game.frame.start)
    }

    /// Just after a game. It costs a pass over the game.
    pub fn end_of(game: &Game<'_>) -> Self {
        let mut counter = LineCounter::at(game.frame.start);
        counter.pass(game.bytes, Charset::UTF_8);
        let cuts = game.frame.cuts + u64::from(game.frame.extent.ending.is_cut());
        Self::new(game.number(), cuts, counter.position())
    }

    /// Moves a mark at or after `from` as `from` moves to `to`. Offsets are true already.
    #[must_use]
    pub fn rebased(self, from: Self, to: Self) -> Self {
        let shift = |value: u64, from: u64, to: u64| value.wrapping_sub(from).wrapping_add(to);
        let is_on_first_line = self.line == from.line;
        Self {
            games: shift(self.games, from.games, to.games),
            cuts: shift(self.cuts, from.cuts, to.cuts),
            offset: self.offset,
            line: shift(self.line, from.line, to.line),
            column: if is_on_first_line {
                shift(self.column, from.column, to.column)
            } else {
                self.column
            },
        }
    }

    const fn new(games: u64, cuts: u64, at: Position) -> Self {
        Self {
            games,
            cuts,
            offset: at.offset,
            line: at.line,
            column: at.column,
        }
    }

    fn position(self) -> Position {
        Position {
            offset: self.offset,
            line: self.line,
            column: self.column,
        }
    }
}

/// Moves a game as [`Mark::rebased`] does a mark.
#[must_use]
pub fn rebased(mut game: Game<'_>, from: Mark, to: Mark) -> Game<'_> {
    let start = Mark::start_of(&game).rebased(from, to);
    let frame = &mut game.frame;
    (frame.number, frame.cuts, frame.start) = (start.games, start.cuts, start.position());
    if let Some(skipped) = &mut frame.skipped {
        let start = Mark::new(skipped.game, 0, skipped.start).rebased(from, to);
        (skipped.game, skipped.start) = (start.games, start.position());
    }
    game
}

/// The same game with its bytes in another place.
#[inline]
pub fn with_bytes<'a>(game: Game<'_>, bytes: &'a [u8]) -> Game<'a> {
    Game::new(bytes, game.frame)
}

/// Makes a reader that has read nothing go on from `mark`, where its input starts.
pub fn resume<R: Read>(reader: &mut GameReader<R>, mark: Mark) {
    let settings = reader.games.framer.settings;
    reader.games.framer = Framer::after(settings, mark.games, mark.cuts, mark.position());
    reader.games.coding = InputCoding::Bytes;
}

/// `None` unless the input is UTF-16.
pub fn is_big_endian(reader: &PushReader) -> Option<bool> {
    match &reader.coding {
        InputCoding::Utf16(converter) => Some(converter.order == ByteOrder::Big),
        InputCoding::Unknown | InputCoding::Bytes => None,
    }
}
