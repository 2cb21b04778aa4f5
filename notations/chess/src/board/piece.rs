//! The two sides and their pieces.

use std::fmt::{self, Write};
use std::ops::Not;

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The rank that is `steps` from this side's edge of the board.
    #[inline]
    pub(crate) fn rank(self, steps: u8) -> u8 {
        steps ^ (7 * self as u8)
    }

    #[inline]
    pub(crate) fn cozy(self) -> cozy_chess::Color {
        cozy_chess::Color::index(self as usize)
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][*self as usize])
    }
}

/// What a piece is, whichever side it belongs to. It displays as its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// `P`
    Pawn,
    /// `N`
    Knight,
    /// `B`
    Bishop,
    /// `R`
    Rook,
    /// `Q`
    Queen,
    /// `K`
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] = [
        Self::Pawn,
        Self::Knight,
        Self::Bishop,
        Self::Rook,
        Self::Queen,
        Self::King,
    ];
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];
    const LETTERS: [u8; 6] = *b"PNBRQK";

    /// The upper-case letter of SAN and FEN.
    pub fn letter(self) -> char {
        char::from(Self::LETTERS[self as usize])
    }

    #[inline]
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        // A load is cheaper than a `match`, whose branches no predictor can learn.
        const BY_LETTER: [Option<Role>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < Role::ALL.len() {
                table[Role::LETTERS[index] as usize] = Some(Role::ALL[index]);
                index += 1;
            }
            table
        };
        BY_LETTER[usize::from(letter)]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][*self as usize])
    }
}

/// A piece of one side. It displays as its FEN letter: upper case for White, lower for Black.
///
/// ```
/// use kifu_chess::{Color, Piece, Role};
///
/// assert_eq!(Piece::from_letter('n'), Some(Piece::new(Color::Black, Role::Knight)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    role: Role,
}

impl Piece {
    /// The piece of that side and role.
    pub const fn new(color: Color, role: Role) -> Self {
        Self { color, role }
    }

    /// The piece that a FEN letter stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        let role = Role::from_letter(u8::try_from(letter).ok()?.to_ascii_uppercase())?;
        let color = Color::ALL[usize::from(letter.is_ascii_lowercase())];
        Some(Self { color, role })
    }

    /// Whose piece it is.
    pub fn color(self) -> Color {
        self.color
    }

    /// What piece it is.
    pub fn role(self) -> Role {
        self.role
    }

    /// The FEN letter.
    pub fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter(),
            Color::Black => self.role.letter().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}
