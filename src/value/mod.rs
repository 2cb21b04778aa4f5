//! What a game is made of: events, property names, and values with their FF\[4\] types.

pub(crate) mod buf;
pub(crate) mod equal;
pub(crate) mod event;
pub(crate) mod order;
pub mod properties;
mod spelled;
mod text;

use std::borrow::Cow;
use std::fmt;
use std::ops::Not;

use crate::charset::Charset;
use crate::charset::coding::{Coding, Escapes};

/// One value of a property: the bytes between `[` and `]`, and the charset they are in.
///
/// Nothing is decoded until you ask, and text borrows from the input unless it has an escape,
/// white space to normalise or a charset to convert. Two values are equal when their
/// [`text`](Self::text) is. A value does not know whether it is composed, so to tell `a\:b:c` from
/// `a:b\:c`, compare its [halves](Self::compose), or the properties, trees or documents.
///
/// ```
/// use kifu::{Event, Reader};
///
/// let sgf = br"(;LB[dd:a\]b])";
/// let Some(Ok(Event::Value(label))) = Reader::new(sgf).nth(3) else { panic!() };
/// assert_eq!(label.raw(), br"dd:a\]b");
///
/// let (point, text) = label.compose().unwrap();
/// assert_eq!([point.text(), text.text()], ["dd", "a]b"]);
/// ```
#[derive(Clone, Copy)]
pub struct Value<'a> {
    raw: &'a [u8],
    coding: Coding,
}

/// FF\[4\]'s Color. It prints as SGF writes it, and `!` gives the opponent.
///
/// ```
/// assert_eq!((!kifu::Color::Black).to_string(), "W");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Color {
    /// `B`.
    #[cfg_attr(feature = "serde", serde(rename = "B"))]
    Black,
    /// `W`.
    #[cfg_attr(feature = "serde", serde(rename = "W"))]
    White,
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "B",
            Self::White => "W",
        })
    }
}

/// FF\[4\]'s Double: how strongly an annotation is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Double {
    /// `1`.
    Normal,
    /// `2`.
    Emphasized,
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub(crate) fn new(raw: &'a [u8], coding: Coding) -> Self {
        Self { raw, coding }
    }

    /// Makes a value to write or build with. `\` and `]` in the text are plain characters.
    pub fn literal(text: &'a str) -> Self {
        Self::new(
            text.as_bytes(),
            Coding {
                charset: Charset::UTF_8,
                escapes: Escapes::None,
            },
        )
    }

    #[inline]
    pub(crate) fn coding(&self) -> Coding {
        self.coding
    }

    /// The bytes as written, escapes included.
    #[inline]
    pub fn raw(&self) -> &'a [u8] {
        self.raw
    }

    /// The value as Text.
    ///
    /// A line break after `\` is removed, and any other character after `\` stands as it is. LF,
    /// CR, CRLF and LFCR become `\n`, and other ASCII white space becomes a space. Bytes that are
    /// no character in the game's charset become U+FFFD.
    #[inline]
    pub fn text(&self) -> Cow<'a, str> {
        text::decode(self.raw, self.coding, '\n')
    }

    /// The value as SimpleText: as [`text`](Self::text), but line breaks become spaces.
    #[inline]
    pub fn simple_text(&self) -> Cow<'a, str> {
        text::decode(self.raw, self.coding, ' ')
    }

    /// The two halves of a Compose value, split at the first `:` that is not escaped.
    pub fn compose(&self) -> Option<(Self, Self)> {
        let at = text::find_unescaped(b':', self.raw, self.coding)?;
        Some((
            Self::new(&self.raw[..at], self.coding),
            Self::new(&self.raw[at + 1..], self.coding),
        ))
    }

    /// The value as a Number: digits with an optional sign.
    ///
    /// This and the decoders below allow white space around the value, and give `None` for
    /// anything else that FF\[4\] does not allow.
    pub fn number(&self) -> Option<i64> {
        self.text().trim_ascii().parse().ok()
    }

    /// The value as a Real: a Number, perhaps followed by `.` and more digits.
    pub fn real(&self) -> Option<f64> {
        let text = self.text();
        let text = text.trim_ascii();
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let real: f64 = text.parse().ok()?;
        (is_digits(whole) && is_digits(fraction) && real.is_finite()).then_some(real)
    }

    /// The value as a Double.
    pub fn double(&self) -> Option<Double> {
        match self.text().trim_ascii() {
            "1" => Some(Double::Normal),
            "2" => Some(Double::Emphasized),
            _ => None,
        }
    }

    /// The value as a Color.
    pub fn color(&self) -> Option<Color> {
        match self.text().trim_ascii() {
            "B" => Some(Color::Black),
            "W" => Some(Color::White),
            _ => None,
        }
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.coding == other.coding && self.raw == other.raw) || self.text() == other.text()
    }
}

impl Eq for Value<'_> {}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text(), f)
    }
}
