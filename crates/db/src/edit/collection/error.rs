//! Why a collection was not saved.

use std::{fmt, io};

use crate::rewrite::Refusal;

/// Why a [`Collection`](super::Collection) was not saved. The file is then as it was.
#[derive(Debug)]
#[non_exhaustive]
pub enum SaveError {
    /// A game cannot be written, most often for a [`kifu::EditError`].
    Game {
        /// Its place in the collection, from 0.
        index: usize,
        /// Why not.
        error: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A game would not read back as it is, among its neighbours and the text around it.
    Misread {
        /// Its place in the collection, from 0.
        index: usize,
    },
    /// Something in the collection's own file could be lost.
    Refused(Refusal),
    /// The file cannot be written.
    Io(io::Error),
}

impl SaveError {
    /// A stable name for the cause, such as `not-replaced`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Game { error, .. } => {
                (error.downcast_ref()).map_or("not-edited", kifu::EditError::code)
            }
            Self::Misread { .. } => "not-one-game",
            Self::Refused(_) => "not-replaced",
            Self::Io(_) => kifu::ErrorKind::Io.code(),
        }
    }
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game { index, error } => write!(f, "the game at index {index}: {error}"),
            Self::Misread { index } => write!(
                f,
                "the game at index {index} would not read back as it is; mend it or the text around \
                 it, or give it another place"
            ),
            Self::Refused(refusal) => refusal.without_flags().fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SaveError {}
