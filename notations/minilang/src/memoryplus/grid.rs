//! What the player can see.

use std::fmt;

use super::command::column_letter;

/// How a card looks. The two cards of a pair bear one number, from 1.
/// `Display` writes four characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Face {
    /// Face down.
    Down,
    /// Face down, and the card that help was asked for.
    Asked,
    /// Face down, and highlighted by help.
    Highlighted,
    /// Face up for a time.
    Up(u8),
    /// Face up for good.
    Matched(u8),
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Down => f.write_str(" ## "),
            Self::Asked => f.write_str("<##>"),
            Self::Highlighted => f.write_str("*##*"),
            Self::Up(number) => write!(f, "[{number:02}]"),
            Self::Matched(number) => write!(f, " {number:02} "),
        }
    }
}

/// The grid at one moment. `Display` draws it, with its column letters and row digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) side: usize,
    /// Row by row.
    pub(super) faces: Vec<Face>,
}

impl Grid {
    /// How many cards there are along a side: 4, 6 or 8.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The card at a column and row, counted from 0 at the top left, or `None` off the grid.
    pub fn face(&self, column: usize, row: usize) -> Option<Face> {
        self.rows().nth(row)?.get(column).copied()
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Face]> {
        self.faces.chunks(self.side)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for column in 0..self.side {
            write!(f, "    {}", column_letter(column))?;
        }
        writeln!(f)?;
        for (row, digit) in self.rows().zip(1..) {
            let cards: Vec<_> = row.iter().map(Face::to_string).collect();
            writeln!(f, "{digit} {}", cards.join(" ").trim_end())?;
        }
        Ok(())
    }
}
