//! Games from a slice.

use std::fmt;
use std::iter::FusedIterator;

use crate::frame::Framer;
use crate::{Error, Game, Options, Repair};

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
}

impl<'a> Games<'a> {
    pub(crate) fn new(input: &'a [u8], options: Options) -> Self {
        Self {
            framer: Framer::new(options.max_game_size(u64::MAX)),
            unread: input,
        }
    }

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
        let frame = self.framer.next(&mut self.unread)?;
        Some(frame.map(|frame| Game::new(self.unread, frame)))
    }
}

impl FusedIterator for Games<'_> {}

impl fmt::Debug for Games<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games")
            .field("options", &self.framer.options())
            .finish_non_exhaustive()
    }
}
