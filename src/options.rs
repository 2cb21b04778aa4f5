//! How to read: strictly or with recovery, in which charset, and within what limit.

use std::io::Read;

use crate::{Charset, GameReader, Games, Reader};

/// Settings for reading, and the way to start a reader that has them.
///
/// ```
/// let options = kifu::Options::new().recover(true);
/// let events = options.events(b"Here is the game: (;B[pd];W[dp]");
/// assert_eq!(events.filter(Result::is_ok).count(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) recover: bool,
    pub(crate) charset: Option<Charset>,
    pub(crate) max_game_size: u64,
}

impl Options {
    /// Strict reading, with a charset chosen for each game and a limit of 256 MiB a game.
    pub const fn new() -> Self {
        Self {
            recover: false,
            charset: None,
            max_game_size: 256 << 20,
        }
    }

    /// Repairs faults of grammar instead of failing on them.
    ///
    /// Events are then always balanced, and [`Game::repairs`](crate::Game::repairs) lists what
    /// was done. What remains an error is input with no game in it, a game past the size limit,
    /// a charset that cannot be decoded, and failed I/O.
    pub const fn recover(mut self, recover: bool) -> Self {
        self.recover = recover;
        self
    }

    /// Reads every game in this charset, whatever it declares or looks like.
    pub const fn charset(mut self, charset: Charset) -> Self {
        self.charset = Some(charset);
        self
    }

    /// Sets the most bytes that a [`GameReader`] holds for one game. Slices have no limit.
    pub const fn max_game_size(mut self, bytes: u64) -> Self {
        self.max_game_size = bytes;
        self
    }

    /// Like [`Reader::new`], with these options.
    pub fn events(self, input: &[u8]) -> Reader<'_> {
        Reader::over_games(self.games(input))
    }

    /// Like [`games`](crate::games), with these options.
    pub fn games(self, input: &[u8]) -> Games<'_> {
        Games::new(input, self)
    }

    /// Like [`GameReader::new`], with these options.
    pub fn game_reader<R: Read>(self, input: R) -> GameReader<R> {
        GameReader::with_buffer(input, self, Vec::new())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
