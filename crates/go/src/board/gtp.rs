//! Points as players and the Go Text Protocol name them, such as `Q16`.

use super::point::Point;
use super::size::{Size, column_label};
use crate::error::ParseError;

impl Point {
    /// Reads a column's letter and a row's number, such as `Q16` or `q16`. Columns go from the left
    /// and have no `I`, and rows go from the bottom. After `Z` come `AA`, `AB` and so on.
    ///
    /// ```
    /// use kifu_go::{Point, Size};
    ///
    /// let point = Point::from_gtp("Q16", Size::STANDARD)?;
    /// assert_eq!(point.to_string(), "pd");
    /// assert_eq!(point.to_gtp(Size::STANDARD).unwrap(), "Q16");
    /// # Ok::<(), kifu_go::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text names no point of a board of this size.
    pub fn from_gtp(text: &str, size: Size) -> Result<Point, ParseError> {
        let read = |text: &str| {
            let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
            let column = (0..size.width())
                .find(|&column| column_label(column).eq_ignore_ascii_case(letters))?;
            let row = size.height().checked_sub(digits.parse().ok()?)?;
            Some(Point { row, column }).filter(|&point| size.contains(point))
        };
        read(text.trim()).ok_or(ParseError::expected(
            "a point of the board: a letter other than I and a number, such as D4",
        ))
    }

    /// The name that [`from_gtp`](Self::from_gtp) reads, if a board of this size has the point.
    pub fn to_gtp(self, size: Size) -> Option<String> {
        size.contains(self).then(|| size.label(self))
    }
}
