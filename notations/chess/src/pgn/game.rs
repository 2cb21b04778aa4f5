//! One game's bytes. `read` and `replay` add the methods that read and play it.

use std::fmt;
use std::ops::Range;

use crate::error::Error;
use crate::place::Place;
use crate::text;

/// One game, found but not yet read.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub(super) bytes: &'a [u8],
    /// The index at which the tags end.
    pub(super) movetext: usize,
    pub(super) number: u64,
    pub(super) place: Place,
}

impl<'a> Game<'a> {
    /// The game exactly as stored, without the white space round it.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Which game of the input this is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The offset of its first byte in the input.
    pub fn offset(&self) -> u64 {
        self.place.offset
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// The column at which it starts, in characters from 1.
    pub fn column(&self) -> u64 {
        self.place.column
    }

    /// Pins an error to some of the game's bytes.
    #[cold]
    pub(super) fn locate(&self, error: Error, span: Range<usize>) -> Error {
        let place = self.place.after(&self.bytes[..span.start]);
        error.at(place, span.len()).in_game(self.number)
    }
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("number", &self.number)
            .field("place", &self.place)
            .field("text", &text::decode(self.bytes))
            .finish()
    }
}
