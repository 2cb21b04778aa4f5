//! The values of `B` and `W`.

use std::fmt;
use std::num::NonZeroU32;

use kifu::Color;
use kifu::internal::ShortMove;

use super::points::{point_on, significant};
use crate::board::cell::Place;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::error::ParseError;
use crate::text::pad;

/// Where a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A point of the board.
    Point(Point),
    /// A pass: a blank value, the word `pass`, two backticks, or `tt` on boards up to 19 by 19.
    Pass,
    /// A point that this board does not have.
    OffBoard(Point),
    /// Neither a point nor a pass.
    Unreadable,
}

impl Target {
    /// Reads the value of a `B` or `W` property.
    pub fn from_sgf(raw: &[u8], size: Size) -> Target {
        const TT: Point = Point {
            row: 19,
            column: 19,
        };
        match Point::from_sgf(raw) {
            Some(point) if size.contains(point) => Target::Point(point),
            Some(TT) if size.width() <= 19 && size.height() <= 19 => Target::Pass,
            Some(point) => Target::OffBoard(point),
            None if significant(raw).next().is_none() || is_backticks(raw) => Target::Pass,
            None if raw.trim_ascii().eq_ignore_ascii_case(b"pass") => Target::Pass,
            None => Target::Unreadable,
        }
    }

    /// Reads `pass`, or a point as [`Point::from_gtp`] does.
    ///
    /// # Errors
    ///
    /// The text is neither a pass nor a point of a board of this size.
    pub fn from_gtp(text: &str, size: Size) -> Result<Target, ParseError> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(Target::Pass);
        }
        Point::from_gtp(text, size).map(Target::Point)
    }

    /// The point of the board, if it is one.
    pub fn point(self) -> Option<Point> {
        match self {
            Target::Point(point) => Some(point),
            _ => None,
        }
    }
}

/// Some programs write a pass as the point before `aa`.
pub(crate) fn is_backticks(raw: &[u8]) -> bool {
    significant(raw).eq(*b"``")
}

/// A move as the record gives it, legal or not.
// One word, from the top: flags, and the stone. A struct of bytes makes a check a tenth slower.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

impl Move {
    const MARK: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();
    const WHITE: u32 = Stone::WHITE;
    const PASS: u32 = 1 << 17;
    const OFF_BOARD: u32 = 1 << 18;
    const UNREADABLE: u32 = 1 << 19;
    const NO_STONE: u32 = Move::PASS | Move::OFF_BOARD | Move::UNREADABLE;

    /// A stone on a point, or with `None` a pass.
    ///
    /// ```
    /// let played = kifu_go::Move::new(kifu::Color::White, Some("pd".parse()?));
    /// assert_eq!((played.name(), played.value().as_str()), ("W", "pd"));
    /// # Ok::<(), kifu_go::ParseError>(())
    /// ```
    pub fn new(color: Color, point: Option<Point>) -> Move {
        let bits = point.map_or(Move::PASS, |point| Place::of(point).bits());
        Move::from_bits(color, bits)
    }

    /// The name of its property: `B` or `W`.
    pub fn name(self) -> &'static str {
        match self.color() {
            Color::Black => "B",
            Color::White => "W",
        }
    }

    /// The value of its property. That of a pass is empty, as is that of an unreadable move.
    pub fn value(self) -> String {
        match self.target() {
            Target::Point(point) | Target::OffBoard(point) => point.to_string(),
            Target::Pass | Target::Unreadable => String::new(),
        }
    }

    /// As [`new`](Self::new), but it can be played even if the board lacks the point.
    pub(crate) fn on(size: Size, color: Color, point: Option<Point>) -> Move {
        let is_off_board = point.is_some_and(|point| !size.contains(point));
        Move(Move::new(color, point).0 | (u32::from(is_off_board) * Move::OFF_BOARD))
    }

    pub(crate) fn pass(color: Color) -> Move {
        Move::from_bits(color, Move::PASS)
    }

    #[inline(always)]
    fn from_bits(color: Color, bits: u32) -> Move {
        Move(Move::MARK | bits | Move::color_bit(color))
    }

    #[inline(always)]
    fn color_bit(color: Color) -> u32 {
        u32::from(color == Color::White) * Move::WHITE
    }

    /// Reads the value of a `B` or `W` property.
    #[inline(always)]
    pub(crate) fn read(color: Color, raw: &[u8], size: Size) -> Move {
        let bits = if let [column, row] = *raw
            && let Some(point) = point_on(size, column, row)
        {
            Place::of(point).bits()
        } else {
            Move::unusual_bits(raw, size)
        };
        Move::from_bits(color, bits)
    }

    /// As [`read`](Self::read), for fingerprints. By their definition, two backticks are no pass.
    #[inline(always)]
    pub(crate) fn read_for_fingerprint(color: Color, raw: &[u8], size: Size) -> Move {
        let played = Move::read(color, raw, size);
        if played == Move::pass(color) && is_backticks(raw) {
            return Move::from_bits(color, Move::UNREADABLE);
        }
        played
    }

    /// Whether it has two small letters, and the board has their point.
    #[inline(always)]
    pub(crate) fn is_on_board(written: ShortMove, size: Size) -> bool {
        // In words, as the lanes of a vector have them.
        let word = u32::from_le_bytes(written);
        let fits = |letter: u32, side: u8| letter.wrapping_sub(b'a'.into()) < side.min(26).into();
        fits(word >> 16 & 0xFF, size.width()) & fits(word >> 24, size.height())
    }

    /// Reads a move that [is on the board](Self::is_on_board).
    #[inline(always)]
    pub(crate) fn of_letters(written: &ShortMove) -> Move {
        let word = u32::from_le_bytes(*written).wrapping_sub(u32::from_le_bytes(*b"\0\0aa"));
        // `W` is odd, and `B` is even.
        let color = (word & 1) * Move::WHITE;
        Move(Move::MARK | color | Place::bits_of(word >> 16 & 31, word >> 24))
    }

    #[cold]
    fn unusual_bits(raw: &[u8], size: Size) -> u32 {
        match Target::from_sgf(raw, size) {
            Target::Point(point) => Place::of(point).bits(),
            Target::OffBoard(point) => Place::of(point).bits() | Move::OFF_BOARD,
            Target::Pass => Move::PASS,
            Target::Unreadable => Move::UNREADABLE,
        }
    }

    /// Who plays.
    #[inline]
    pub fn color(self) -> Color {
        if self.0.get() & Move::WHITE == 0 {
            Color::Black
        } else {
            Color::White
        }
    }

    /// Where the move goes.
    #[inline]
    pub fn target(self) -> Target {
        let bits = self.0.get();
        let point = Place::from_bits(bits).point();
        match bits & Move::NO_STONE {
            0 => Target::Point(point),
            Move::PASS => Target::Pass,
            Move::OFF_BOARD => Target::OffBoard(point),
            _ => Target::Unreadable,
        }
    }

    #[inline]
    pub(crate) fn place(self) -> Option<Place> {
        let bits = self.0.get();
        (bits & Move::NO_STONE == 0).then(|| Place::from_bits(bits))
    }

    /// A move that places no stone gives one of its colour at an arbitrary place.
    #[inline(always)]
    pub(crate) fn stone(self) -> Stone {
        Stone::from_bits(self.0.get())
    }

    /// A stone at [`Place::NOWHERE`] gives a pass.
    #[inline(always)]
    pub(crate) fn of_stone(stone: Stone) -> Move {
        let pass = u32::from(stone.place() == Place::NOWHERE) * Move::PASS;
        Move(Move::MARK | u32::from(stone.bits()) | pass)
    }

    /// The place, if this is a stone of this colour. One test answers both questions.
    #[inline(always)]
    pub(crate) fn place_of(self, color: Color) -> Option<Place> {
        let bits = self.0.get() ^ Move::color_bit(color);
        (bits & (Move::WHITE | Move::NO_STONE) == 0).then(|| Place::from_bits(bits))
    }

    /// The point of the board that gets a stone, if any does.
    #[inline]
    pub fn point(self) -> Option<Point> {
        self.place().map(Place::point)
    }
}

/// Displays as in SGF: `B[pd]`, or `W[]` for a pass. An unreadable move is `B[?]`. For `Q16`, see
/// [`Point::to_gtp`].
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target() {
            Target::Unreadable => pad(f, format_args!("{}[?]", self.name())),
            _ => pad(f, format_args!("{}[{}]", self.name(), self.value())),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Move")
            .field(&self.color())
            .field(&self.target())
            .finish()
    }
}

/// A move in a list, alone or with a tag such as where it was read.
pub(crate) trait Listed: Copy {
    fn of(played: Move) -> Self;

    fn played(self) -> Move;
}

impl Listed for Move {
    #[inline(always)]
    fn of(played: Move) -> Move {
        played
    }

    #[inline(always)]
    fn played(self) -> Move {
        self
    }
}

impl<T: Copy + Default> Listed for (Move, T) {
    #[inline(always)]
    fn of(played: Move) -> Self {
        (played, T::default())
    }

    #[inline(always)]
    fn played(self) -> Move {
        self.0
    }
}
