//! From one game's text straight to its tree.

use super::{Arena, Tree};
use crate::error::Error;
use crate::read::options::Options;

/// Reads one game, from text or bytes, strictly.
///
/// ```
/// let arena = kifu::Arena::new();
/// let tree = kifu::parse("(;PB[Ann];B[pd](;W[dp])(;W[dd]))", &arena)?;
///
/// assert_eq!(tree.root().get("PB").unwrap().value().text(), "Ann");
/// assert_eq!(tree.main_line().count(), 3);
/// # Ok::<(), kifu::Error>(())
/// ```
///
/// # Errors
///
/// Any fault in the game. A second game is [`ExtraGame`](crate::ErrorKind::ExtraGame), so that
/// none is lost unnoticed: read a collection with [`games`](crate::games).
pub fn parse<'a>(
    input: &'a (impl AsRef<[u8]> + ?Sized),
    arena: &'a Arena,
) -> Result<Tree<'a>, Error> {
    Options::new().parse(input, arena)
}

impl Options {
    /// Like [`parse`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`parse`]. An empty input is an error even when recovering.
    pub fn parse<'a>(
        self,
        input: &'a (impl AsRef<[u8]> + ?Sized),
        arena: &'a Arena,
    ) -> Result<Tree<'a>, Error> {
        self.with_only_game(input.as_ref(), |game| game.tree(arena))
    }
}
