//! Games from a slice.

use std::fmt;
use std::iter::FusedIterator;

use super::game::Game;
use super::options::Options;
use super::utf16::{self, Evidence};
use crate::error::kind::ErrorKind;
use crate::error::{Error, Repair};
use crate::frame::{Framer, Rest};

/// Finds the games of a collection, strictly, without reading their events.
///
/// ```
/// let mut games = kifu::games(b"(;B[pd]) (;B[dd](;W[pp])(;W[dp]))");
/// assert_eq!(games.next().unwrap()?.bytes(), b"(;B[pd])");
/// assert_eq!(games.count(), 1);
/// # Ok::<(), kifu::Error>(())
/// ```
pub fn games(input: &[u8]) -> Games<'_> {
    Options::new().games(input)
}

/// The games of a slice, from [`games`] or [`Options::games`].
///
/// An item is an error only where there is no game to give, such as for text between games. A
/// game with a fault inside it is still a [`Game`], whose events end in the error.
#[derive(Clone)]
pub struct Games<'a> {
    framer: Framer,
    unread: &'a [u8],
    is_utf16: bool,
}

impl Options {
    /// Like [`games`], with these options.
    pub fn games(self, input: &[u8]) -> Games<'_> {
        Games {
            framer: Framer::new(self.max_game_size(u64::MAX).0),
            unread: input,
            is_utf16: matches!(utf16::evidence(input), Evidence::Utf16(_)),
        }
    }

    /// Reads an input that must hold one game and no other.
    pub(crate) fn with_only_game<'a, T>(
        self,
        input: &'a [u8],
        read: impl FnOnce(Game<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut games = self.games(input);
        let Some(game) = games.next().transpose()? else {
            return Err(Error::placeless(ErrorKind::TreeMissing, ""));
        };
        let result = read(game)?;
        match games.next().transpose()? {
            Some(extra) => Err(extra.fail((ErrorKind::ExtraGame, 0..0))),
            None => Ok(result),
        }
    }
}

impl Games<'_> {
    /// Once the games have run out: what recovery did about text after the last one, or about an
    /// empty input.
    pub fn trailing_repair(&self) -> Option<Repair> {
        self.framer.trailing_repair()
    }
}

impl<'a> Iterator for Games<'a> {
    type Item = Result<Game<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.is_utf16) {
            let found = "it is UTF-16, which only `GameReader` and `PushReader` convert";
            return Some(Err(self
                .framer
                .refuse(ErrorKind::UnsupportedCharset, found)));
        }
        let before = self.unread;
        let frame = self.framer.next(&mut self.unread, Rest::Nothing)?;
        let end = before.len() - self.unread.len();
        Some(frame.map(|frame| Game::new(&before[end - frame.extent.len..end], frame)))
    }
}

impl FusedIterator for Games<'_> {}

impl fmt::Debug for Games<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games")
            .field("settings", &self.framer.settings)
            .finish_non_exhaustive()
    }
}
