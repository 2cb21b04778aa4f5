//! One game's bytes. `read` and `replay` add the methods that read and play it.

use std::fmt;
use std::ops::Range;

use super::frame::frame;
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
    pub(super) recovers: bool,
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

    /// Chooses whether reading this game mends the slips that people make, or stops at them.
    /// [`Game::repairs`] lists what is mended. A valid game reads the same either way.
    ///
    /// | Slip | Is read as |
    /// |---|---|
    /// | Punctuation, as in `1. e4, e5`, or a `}` or `)` that closes nothing | Nothing |
    /// | Words among the moves or the tags | A comment |
    /// | A comment in a comment, as in `{a {b} c}` | One comment |
    /// | A tag whose quotation marks are missing or curly, or that has no `]` | The tag |
    ///
    /// A word that looks like a move, such as `Nf9`, is still an error, since without it the later
    /// moves would go to the wrong player. So is a `{` or `(` that is never closed.
    ///
    /// ```
    /// let game = kifu_chess::games(b"1. e4, e5 resigns 0-1").next().unwrap()?;
    /// assert!(game.final_board().is_err());
    /// assert_eq!(game.recover(true).main_line()?.count(), 2);
    /// assert_eq!(game.repairs().count(), 2);
    /// # Ok::<(), kifu_chess::Error>(())
    /// ```
    #[must_use]
    pub fn recover(self, recover: bool) -> Self {
        Self {
            recovers: recover,
            ..self
        }
    }

    /// The same game, after the command has converted its text to UTF-8.
    #[doc(hidden)]
    pub fn with_bytes<'b>(&self, bytes: &'b [u8]) -> Game<'b> {
        let movetext = frame(bytes, self.recovers).movetext;
        Game {
            bytes,
            movetext: movetext.unwrap_or(0).min(bytes.len()),
            ..*self
        }
    }

    /// Pins an error to some of the game's bytes.
    #[cold]
    pub(super) fn locate(&self, error: Error, span: Range<usize>) -> Error {
        self.locate_from(&mut { self.place }, error, span)
    }

    /// Counts lines on from the place of an earlier error, so that many errors take linear time.
    pub(super) fn locate_from(&self, place: &mut Place, error: Error, span: Range<usize>) -> Error {
        let from = (place.offset - self.offset()) as usize;
        *place = place.after(&self.bytes[from..span.start]);
        error.at(*place, span.len()).in_game(self.number)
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
