//! What an editor tells its caller.

use std::fmt::Arguments;
use std::io;

use super::patch::Patch;
use crate::rewrite::Refusal;
use crate::scan::item::Item;

/// One thing to tell the user.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// A selected game, a repair or an error.
    Item(&'a Item<'a, ()>),
    /// A change that a dry run would have made.
    Change {
        /// The file or member.
        source: &'a str,
        /// The game's number there.
        game: u64,
        /// Such as `PB[Ann] -> PB[Bo]`.
        text: &'a str,
    },
    /// Something was done otherwise than the user may think.
    Warning(Arguments<'a>),
    /// A file was left as it was, since something in it could be lost.
    Refused {
        /// The file.
        source: &'a str,
        /// What could be lost, and what to do instead.
        refusal: Refusal,
    },
    /// A file was not written. The others still are.
    Unwritten(io::Error),
}

/// An error from it stops the editor.
pub(super) type Tell<'a> = &'a mut dyn FnMut(Notice<'_>) -> io::Result<()>;

/// How much was changed, or in a dry run would be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The files or members that have a changed game.
    pub sources: u64,
    /// The changed games.
    pub games: u64,
    /// The values that a table has replaced.
    pub replaced: u64,
}

impl Totals {
    /// Counts a changed game, in the totals of its source alone.
    pub(super) fn count(&mut self, patch: &Patch) {
        self.sources = 1;
        self.games += 1;
        self.replaced += patch.replaced;
    }

    pub(super) fn add(&mut self, other: Self) {
        self.sources += other.sources;
        self.games += other.games;
        self.replaced += other.replaced;
    }
}
