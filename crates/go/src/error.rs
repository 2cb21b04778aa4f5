//! What can go wrong.

use std::fmt;

use kifu::Document;

/// Why a game cannot be replayed or changed.
#[derive(Clone, Debug)]
pub struct Error(Cause);

#[derive(Clone, Debug)]
enum Cause {
    Grammar(kifu::Error),
    /// This and the next hold the document that a cursor was refused.
    NotGo(Option<Box<Document>>),
    InvalidSize(Option<Box<Document>>),
    TooDeep,
    ShortBuffer,
    NoSuchMove {
        wanted: u32,
        moves: u32,
    },
    TooManyNodes {
        most: usize,
    },
    TooManyFigures {
        most: usize,
    },
    OtherSize {
        /// Each as its width and height.
        own: (u8, u8),
        first: (u8, u8),
    },
    OtherSetup,
    Book,
    Illegal(Illegal),
    Edit(Box<kifu::EditError>),
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The game was read strictly and is not valid SGF. [`Error::sgf`] says where.
    Grammar,
    /// `GM` names another game.
    NotGo,
    /// `SZ` gives no size from 1 to 52.
    InvalidSize,
    /// A variation starts too many changes back for its position to be restored.
    TooDeep,
    /// The main line ends before the move that was asked for.
    NoSuchMove,
    /// A move was refused. [`Error::illegal`] says why.
    Illegal,
    /// The document refused a change.
    Edit,
    /// The planes of a game do not fit in the buffer that was given for them.
    ShortBuffer,
    /// A game has too many nodes to be drawn, or a sheet would have too many figures.
    TooLargeToDraw,
    /// A game cannot be merged, since its size or its setup is not the first game's.
    OtherStart,
    /// A book cannot be cut, since its main line is only the first of its problems.
    Book,
}

impl Error {
    pub(crate) const NOT_GO: Error = Error(Cause::NotGo(None));
    pub(crate) const INVALID_SIZE: Error = Error(Cause::InvalidSize(None));
    pub(crate) const TOO_DEEP: Error = Error(Cause::TooDeep);
    pub(crate) const SHORT_BUFFER: Error = Error(Cause::ShortBuffer);
    pub(crate) const OTHER_SETUP: Error = Error(Cause::OtherSetup);
    pub(crate) const BOOK: Error = Error(Cause::Book);

    pub(crate) fn other_size(own: (u8, u8), first: (u8, u8)) -> Error {
        Error(Cause::OtherSize { own, first })
    }

    pub(crate) fn no_such_move(wanted: u32, moves: u32) -> Error {
        Error(Cause::NoSuchMove { wanted, moves })
    }

    pub(crate) fn too_many_nodes(most: usize) -> Error {
        Error(Cause::TooManyNodes { most })
    }

    pub(crate) fn too_many_figures(most: usize) -> Error {
        Error(Cause::TooManyFigures { most })
    }

    pub(crate) fn with_document(mut self, document: Option<Document>) -> Error {
        if let Cause::NotGo(held) | Cause::InvalidSize(held) = &mut self.0 {
            *held = document.map(Box::new);
        }
        self
    }

    /// The document that [`Cursor::new`](crate::Cursor::new) was given, if it failed with this.
    ///
    /// ```
    /// let error = kifu_go::Cursor::new("(;GM[2])".parse::<kifu::Document>()?).unwrap_err();
    /// assert_eq!(error.into_document().unwrap().to_string(), "(;GM[2])");
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn into_document(self) -> Option<Document> {
        match self.0 {
            Cause::NotGo(held) | Cause::InvalidSize(held) => held.map(|document| *document),
            _ => None,
        }
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::Grammar(_) => ErrorKind::Grammar,
            Cause::NotGo(_) => ErrorKind::NotGo,
            Cause::InvalidSize(_) => ErrorKind::InvalidSize,
            Cause::TooDeep => ErrorKind::TooDeep,
            Cause::ShortBuffer => ErrorKind::ShortBuffer,
            Cause::NoSuchMove { .. } => ErrorKind::NoSuchMove,
            Cause::TooManyNodes { .. } | Cause::TooManyFigures { .. } => ErrorKind::TooLargeToDraw,
            Cause::OtherSize { .. } | Cause::OtherSetup => ErrorKind::OtherStart,
            Cause::Book => ErrorKind::Book,
            Cause::Illegal(_) => ErrorKind::Illegal,
            Cause::Edit(_) => ErrorKind::Edit,
        }
    }

    /// A stable name for the cause, such as `not-go`.
    pub fn code(&self) -> &'static str {
        match &self.0 {
            Cause::Grammar(error) => error.code(),
            Cause::NotGo(_) => "not-go",
            Cause::InvalidSize(_) => "invalid-size",
            Cause::TooDeep => "too-deep",
            Cause::ShortBuffer => "short-buffer",
            Cause::NoSuchMove { .. } => "no-such-move",
            Cause::TooManyNodes { .. } | Cause::TooManyFigures { .. } => "too-large-to-draw",
            Cause::OtherSize { .. } => "other-size",
            Cause::OtherSetup => "other-setup",
            Cause::Book => "several-problems",
            Cause::Illegal(illegal) => illegal.code(),
            Cause::Edit(_) => "invalid-edit",
        }
    }

    /// Why a move was refused, if that is the cause.
    pub fn illegal(&self) -> Option<Illegal> {
        match self.0 {
            Cause::Illegal(illegal) => Some(illegal),
            _ => None,
        }
    }

    /// The parser's error, if that is the cause.
    pub fn sgf(&self) -> Option<&kifu::Error> {
        match &self.0 {
            Cause::Grammar(error) => Some(error),
            _ => None,
        }
    }
}

impl From<kifu::Error> for Error {
    fn from(error: kifu::Error) -> Error {
        Error(Cause::Grammar(error))
    }
}

impl From<Illegal> for Error {
    fn from(illegal: Illegal) -> Error {
        Error(Cause::Illegal(illegal))
    }
}

impl From<kifu::EditError> for Error {
    fn from(error: kifu::EditError) -> Error {
        Error(Cause::Edit(error.into()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            Cause::Grammar(error) => error.to_string(),
            Cause::Illegal(illegal) => illegal.to_string(),
            Cause::Edit(error) => error.to_string(),
            Cause::NotGo(_) => "GM names a game other than Go".into(),
            Cause::InvalidSize(_) => "SZ gives no board size from 1 to 52".into(),
            Cause::ShortBuffer => "the buffer is too short for the planes of this game".into(),
            Cause::TooDeep => "this variation starts millions of changes back, too far to restore its position".into(),
            Cause::TooManyNodes { most } => format!("a game that is drawn may have {most} nodes at most"),
            Cause::TooManyFigures { most } => format!(
                "a sheet may have {most} diagrams of this board at most; draw fewer moves, variations or problems"
            ),
            Cause::OtherSize { own, first } => format!("the board is {}x{}, but that of the first game is {}x{}", own.0, own.1, first.0, first.1),
            Cause::OtherSetup => "it starts from other stones than the first game, however it is turned".into(),
            Cause::Book => "its branches are problems of their own; split it into those variations, and cut them".into(),
            Cause::NoSuchMove { wanted, moves } => {
                format!("there is no move {wanted}: the main line ends at move {moves}")
            }
        })
    }
}

impl std::error::Error for Error {}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Illegal {
    /// The point holds a stone, which the move replaces.
    Occupied,
    /// The move retakes a ko at once.
    Ko,
    /// The move leaves its own stones without liberties, and the rules forbid that.
    Suicide,
    /// The board has no such point.
    OffBoard,
    /// The value is neither a point nor a pass.
    Unreadable,
    /// The move brings back an earlier position, and the rules forbid that. Only a
    /// [`Goban`](crate::Goban) refuses it; a replay has
    /// [`Step::breaks_superko`](crate::Step::breaks_superko).
    Superko,
}

impl Illegal {
    /// A stable name, which is the code of the checker's finding too, such as `off-board`.
    pub fn code(self) -> &'static str {
        match self {
            Illegal::Occupied => "occupied",
            Illegal::Ko => "ko",
            Illegal::Suicide => "suicide",
            Illegal::OffBoard => "off-board",
            Illegal::Unreadable => "invalid-move",
            Illegal::Superko => "superko",
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Illegal::Occupied => "the point already has a stone",
            Illegal::Ko => "the move retakes the ko at once",
            Illegal::Suicide => "the move is a suicide, which the rules forbid",
            Illegal::OffBoard => "the point is not on the board",
            Illegal::Unreadable => "the move is neither a point nor a pass",
            Illegal::Superko => "the move repeats an earlier position, which the rules forbid",
        })
    }
}

impl std::error::Error for Illegal {}

/// Text that does not spell what was asked for, such as a rank, a date or a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    expected: &'static str,
}

impl ParseError {
    pub(crate) const fn expected(expected: &'static str) -> ParseError {
        ParseError { expected }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("expected {}", self.expected))
    }
}

impl std::error::Error for ParseError {}
