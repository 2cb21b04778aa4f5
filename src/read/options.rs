//! How to read: strictly or with recovery, in which charset, and within what limit.

use crate::charset::{Charset, CharsetRule};
use crate::frame::Settings;

/// Settings for reading, and the way to start a reader that has them.
///
/// ```
/// let options = kifu::Options::new().recover(true);
/// let events = options.events(b"Here is the game: (;B[pd];W[dp]");
/// assert_eq!(events.filter(Result::is_ok).count(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options(pub(super) Settings);

impl Options {
    /// Strict reading, with a charset chosen for each game and a limit of 256 MiB a game.
    pub const fn new() -> Self {
        Self(Settings {
            recover: false,
            preset: None,
            max_game_size: 256 << 20,
        })
    }

    /// Repairs faults of grammar instead of failing on them.
    ///
    /// Events are then always balanced, and [`Game::repairs`](crate::Game::repairs) lists what
    /// was done. What remains an error is input with no game in it, a game past the size limit,
    /// a charset that cannot be decoded, and failed I/O.
    pub const fn recover(mut self, recover: bool) -> Self {
        self.0.recover = recover;
        self
    }

    /// Reads every game in this charset, whatever it declares or looks like.
    pub const fn charset(mut self, charset: Charset) -> Self {
        self.0.preset = Some((charset, CharsetRule::Override));
        self
    }

    /// The charset that was named, if any.
    pub fn given_charset(&self) -> Option<Charset> {
        self.0.preset.map(|(charset, _)| charset)
    }

    /// Sets the most bytes that a stream or a push reader holds for one game. Slices have no limit.
    pub const fn max_game_size(mut self, bytes: u64) -> Self {
        self.0.max_game_size = bytes;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
