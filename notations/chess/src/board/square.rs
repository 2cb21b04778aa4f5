//! The squares of the board.

use std::fmt;
use std::str::FromStr;

use cozy_chess::BitBoard;

use crate::error::{Error, ErrorKind, quote};

/// One of the 64 squares.
///
/// ```
/// use kifu_chess::Square;
///
/// let square: Square = "e2".parse()?;
/// assert_eq!(Square::new(4, 1), Some(square));
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) cozy_chess::Square);

impl Square {
    /// The square on a file and a rank, both counted from 0 at a1, if they are on the board.
    #[inline]
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < 8 && rank < 8).then(|| Self::at(file, rank))
    }

    /// Every square: a1, b1 and so on to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        cozy_chess::Square::ALL.into_iter().map(Self)
    }

    /// The file, from 0 for a to 7 for h.
    #[inline]
    pub fn file(self) -> u8 {
        self.0 as u8 % 8
    }

    /// The rank, from 0 for White's first to 7.
    #[inline]
    pub fn rank(self) -> u8 {
        self.0 as u8 / 8
    }

    /// As [`Square::new`], for coordinates that are known to be on the board.
    #[inline]
    pub(crate) fn at(file: u8, rank: u8) -> Self {
        Self(cozy_chess::Square::index(usize::from(rank * 8 + file) % 64))
    }

    #[inline]
    pub(crate) fn from_name(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }

    #[inline]
    pub(crate) fn bit(self) -> BitBoard {
        self.0.bitboard()
    }
}

#[inline]
pub(crate) fn file_squares(file: u8) -> BitBoard {
    BitBoard(0x0101_0101_0101_0101 << file)
}

#[inline]
pub(crate) fn rank_squares(rank: u8) -> BitBoard {
    BitBoard(0xff << (8 * rank))
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match *text.as_bytes() {
            [file, rank] => Self::from_name(file, rank),
            _ => None,
        }
        .ok_or_else(|| {
            let message = format!("{} is not a square from a1 to h8", quote(text));
            Error::new(ErrorKind::BadSquare, message)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
