//! The size of a board.

use std::fmt;
use std::str::FromStr;

use super::point::{LETTERS, Point};
use crate::error::ParseError;
use crate::text::pad;

/// A board's width and height, each from 1 to 52. It displays as `19x19`.
///
/// ```
/// let size: kifu_go::Size = "9:13".parse()?;
/// assert_eq!((size.width(), size.height(), size.side()), (9, 13, None));
/// # Ok::<(), kifu_go::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The longest side that SGF has letters for.
    pub const MAX: u8 = LETTERS.len() as u8;

    /// 19 by 19.
    pub const STANDARD: Size = Size {
        width: 19,
        height: 19,
    };

    pub(crate) const LARGEST: Size = Size {
        width: Size::MAX,
        height: Size::MAX,
    };

    /// The size, if SGF can describe such a board.
    pub const fn new(width: u8, height: u8) -> Option<Size> {
        match (width, height) {
            (1..=Size::MAX, 1..=Size::MAX) => Some(Size { width, height }),
            _ => None,
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The length of a side, if the board is square.
    pub fn side(self) -> Option<u8> {
        (self.width == self.height).then_some(self.width)
    }

    pub(crate) const fn transposed(self) -> Size {
        Size {
            width: self.height,
            height: self.width,
        }
    }

    /// The value that FF\[4\] has for it: `19`, or `9:13` if it is not square.
    pub(crate) fn to_sgf(self) -> String {
        match self.side() {
            Some(side) => side.to_string(),
            None => format!("{}:{}", self.width, self.height),
        }
    }

    /// Whether the point is on this board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.column < self.width && point.row < self.height
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Point { row, column }))
    }

    /// A point of this board as players name it, such as `Q16`.
    pub(crate) fn label(self, point: Point) -> String {
        format!("{}{}", column_label(point.column), self.height - point.row)
    }
}

/// `A` to `Z` without `I`, then `AA`, `AB` and so on.
pub(crate) fn column_label(column: u8) -> String {
    const LABELS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";
    let (round, letter) = (usize::from(column) / 25, usize::from(column) % 25);
    round
        .checked_sub(1)
        .into_iter()
        .chain([letter])
        .map(|i| char::from(LABELS[i]))
        .collect()
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}x{}", self.width, self.height))
    }
}

/// Reads `19`, `9:13`, `9x13` or `19路`.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Size, ParseError> {
        let side = |text: &str| text.trim().trim_end_matches(['路', '줄']).parse().ok();
        let (width, height) = text
            .split_once([':', 'x', 'X', '×', '*'])
            .unwrap_or((text, text));
        side(width)
            .zip(side(height))
            .and_then(|(width, height)| Size::new(width, height))
            .ok_or(ParseError::expected(
                "a board size from 1 to 52, such as 19 or 9x13",
            ))
    }
}
