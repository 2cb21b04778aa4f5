//! What a scan gives its caller.

use kifu::Repair;
use kifu_go::records::Warning;

use super::source::piece::Piece;
use crate::error::Error;

/// One thing that a [`Scan`](crate::Scan) found.
#[derive(Debug)]
#[non_exhaustive]
pub enum Item<'a, T> {
    /// A selected game, after the work on it.
    #[non_exhaustive]
    Game {
        /// The path as given, or `archive.zip!folder/member.sgf`.
        source: &'a str,
        /// The game's place in its source, from 1.
        number: u64,
        /// The bytes that the work appended.
        output: &'a [u8],
        /// What the work returned.
        value: T,
    },
    /// A repair to the game that comes next, or to what follows a source's last game.
    #[non_exhaustive]
    Repair {
        /// The file or member that needed it.
        source: &'a str,
        /// What was repaired, and where.
        repair: Repair,
    },
    /// A game or a source that could not be read. The scan goes on.
    Error(Error),
    /// So many files of a folder or an archive were not read, because of their names or because
    /// they are JSON with no game of OGS.
    PassedOver(u64),
    /// A game was not selected, since professionals were asked for and it has a rank such as `9d`.
    /// That is an amateur's rank, but many collections write it for `9p`.
    RankedInDan,
    /// A GIB, NGF, UGF or OGS record was converted to SGF. Its game comes next, if it is selected.
    #[non_exhaustive]
    Converted {
        /// The file or member, which is not SGF.
        source: &'a str,
        /// The record's place in its source, from 1.
        number: u64,
        /// What in the record was not understood.
        warnings: Vec<Warning>,
    },
}

/// What a scan gives a caller in this crate, which may have asked for [pieces](Piece).
pub(crate) enum Given<'a, T> {
    Item(Item<'a, T>),
    Piece(Box<Piece>),
}

impl<'a, T> Item<'a, T> {
    /// The item without its value, and a game's value.
    #[inline]
    pub(crate) fn take_value(self) -> (Item<'a, ()>, Option<T>) {
        let item = match self {
            Self::Game {
                source,
                number,
                output,
                value,
            } => {
                return (
                    Item::Game {
                        source,
                        number,
                        output,
                        value: (),
                    },
                    Some(value),
                );
            }
            Self::Repair { source, repair } => Item::Repair { source, repair },
            Self::Error(error) => Item::Error(error),
            Self::RankedInDan => Item::RankedInDan,
            Self::PassedOver(files) => Item::PassedOver(files),
            Self::Converted {
                source,
                number,
                warnings,
            } => Item::Converted {
                source,
                number,
                warnings,
            },
        };
        (item, None)
    }
}

/// An item that is not a game, without its source.
pub(crate) enum Note {
    Repair(Repair),
    Error(Error),
    PassedOver(u64),
    RankedInDan,
    Converted(u64, Vec<Warning>),
    Piece(Box<Piece>),
}

impl Note {
    pub(super) fn of<T>(self, source: &str) -> Given<'_, T> {
        Given::Item(match self {
            Self::Repair(repair) => Item::Repair { source, repair },
            Self::Error(error) => Item::Error(error),
            Self::Piece(piece) => return Given::Piece(piece),
            Self::RankedInDan => Item::RankedInDan,
            Self::PassedOver(count) => Item::PassedOver(count),
            Self::Converted(number, warnings) => Item::Converted {
                source,
                number,
                warnings,
            },
        })
    }

    /// Roughly the bytes of memory that it takes up.
    pub(super) fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Error(error) => 512 + error.name().len(),
                Self::Converted(_, warnings) => 128 * warnings.len(),
                Self::Piece(piece) => 512 + piece.bytes.capacity(),
                Self::Repair(_) | Self::PassedOver(_) | Self::RankedInDan => 0,
            }
    }
}
