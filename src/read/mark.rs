//! What `kifu-db` needs to divide one file among threads. None of it is for other callers.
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
use crate::error::Repair;
use crate::error::kind::{Case, ErrorKind};
use crate::error::position::{Cursor, Position};
use crate::frame::Framer;

/// The state of a reader just after a game.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub games: u64,
    pub cuts: u64,
    pub offset: u64,
    pub line: u64,
    pub column: u64,
}

impl Mark {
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

    fn new(games: u64, cuts: u64, at: Position) -> Self {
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

impl Game<'_> {
    /// Where the game starts, with its own number.
    #[doc(hidden)]
    pub fn start(&self) -> Mark {
        Mark::new(self.number(), self.frame.cuts, self.frame.start)
    }

    /// The reader's state after this game. It costs a pass over the game.
    #[doc(hidden)]
    pub fn end(&self) -> Mark {
        let mut cursor = Cursor::at(self.frame.start);
        cursor.pass(self.bytes, Charset::UTF_8);
        let cuts = self.frame.cuts + u64::from(self.frame.extent.ending.is_cut());
        Mark::new(self.number(), cuts, cursor.position())
    }

    /// See [`Mark::rebased`].
    #[doc(hidden)]
    #[must_use]
    pub fn rebased(mut self, from: Mark, to: Mark) -> Self {
        let start = self.start().rebased(from, to);
        let frame = &mut self.frame;
        (frame.number, frame.cuts, frame.start) = (start.games, start.cuts, start.position());
        if let Some(skipped) = &mut frame.skipped {
            let start = Mark::new(skipped.game, 0, skipped.start).rebased(from, to);
            (skipped.game, skipped.start) = (start.games, start.position());
        }
        self
    }

    /// The same game with its bytes in another place.
    #[doc(hidden)]
    pub fn with_bytes(self, bytes: &[u8]) -> Game<'_> {
        Game::new(bytes, self.frame)
    }
}

impl<R: Read> GameReader<R> {
    /// Makes a reader that has read nothing go on from `mark`, where its input starts.
    #[doc(hidden)]
    #[must_use]
    pub fn resume(mut self, mark: Mark) -> Self {
        let settings = self.games.framer.settings;
        self.games.framer = Framer::after(settings, mark.games, mark.cuts, mark.position());
        self.games.coding = InputCoding::Bytes;
        self
    }
}

/// For writing an input again, with the text between its games.
impl PushReader {
    /// No game that is yet to come starts before this offset.
    #[doc(hidden)]
    pub fn offset(&self) -> u64 {
        self.framer.offset()
    }

    /// `None` unless the input is UTF-16.
    #[doc(hidden)]
    pub fn is_big_endian(&self) -> Option<bool> {
        match &self.coding {
            InputCoding::Utf16(converter) => Some(converter.order == ByteOrder::Big),
            InputCoding::Unknown | InputCoding::Bytes => None,
        }
    }
}

impl Repair {
    /// For a repair that waits in a temporary file. Only the same build can read it back.
    #[doc(hidden)]
    pub fn to_words(self) -> [u64; 6] {
        let Position {
            offset,
            line,
            column,
        } = self.start;
        let kinds = self.kind as u64
            | u64::from(self.is_lossy) << 16
            | self.case.map_or(3, |case| case as u64) << 17
            | u64::from(self.guess.index()) << 32;
        [kinds, self.game, offset, line, column, self.len]
    }

    #[doc(hidden)]
    pub fn from_words([kinds, game, offset, line, column, len]: [u64; 6]) -> Option<Self> {
        let kind = *ErrorKind::ALL.get(kinds as u16 as usize)?;
        Some(Self {
            is_lossy: kinds >> 16 & 1 == 1,
            case: [Case::SurplusParen, Case::NextGame, Case::KeptValue]
                .get(kinds as usize >> 17 & 3)
                .copied(),
            guess: Charset::from_index((kinds >> 32) as u32)?,
            ..Self::new(
                kind,
                game,
                Position {
                    offset,
                    line,
                    column,
                },
                len,
            )
        })
    }
}
