//! One value in a table of games.

use std::borrow::Cow;
use std::fmt;

use kifu::Color;
use serde::{Deserialize, Serialize, Serializer};

use crate::packed::{pack, unpack};

/// The value of one [`Field`](crate::Field) for one game.
///
/// It displays as plain text, and a null displays as nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// The value is absent, or cannot be understood.
    Null,
    /// A value of a [text](crate::FieldType::Text) field.
    Text(Cow<'a, str>),
    /// A value of an [integer](crate::FieldType::Integer) field.
    Integer(i64),
    /// A value of a [real](crate::FieldType::Real) field.
    Real(f64),
    /// A value of a [boolean](crate::FieldType::Boolean) field.
    Boolean(bool),
}

/// The kind of [`Cell`] that a field has wherever it is not null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldType {
    /// UTF-8 text.
    Text,
    /// A 64-bit signed integer.
    Integer,
    /// A finite 64-bit floating-point number.
    Real,
    /// True or false.
    Boolean,
}

/// As a null, a string, a number or a boolean.
impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Integer(integer) => serializer.serialize_i64(*integer),
            Self::Real(real) => serializer.serialize_f64(*real),
            Self::Boolean(boolean) => serializer.serialize_bool(*boolean),
        }
    }
}

/// A cell that names its type, which a packed value does not do by itself.
#[derive(Serialize, Deserialize)]
enum Tagged<'a> {
    Null,
    Text(&'a str),
    Integer(i64),
    Real(f64),
    Boolean(bool),
}

impl<'a> Cell<'a> {
    /// The same value, borrowing nothing.
    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Null => Cell::Null,
            Self::Text(text) => Cell::Text(Cow::Owned(text.into_owned())),
            Self::Integer(integer) => Cell::Integer(integer),
            Self::Real(real) => Cell::Real(real),
            Self::Boolean(boolean) => Cell::Boolean(boolean),
        }
    }

    /// Appends the cell to a game's output, so that it crosses threads with no allocation.
    ///
    /// The layout may change in any release. Only [`Cell::unpack`] should read it.
    ///
    /// ```
    /// use kifu_db::Cell;
    ///
    /// let row = [Cell::Text("Go Seigen".into()), Cell::Null, Cell::Real(6.5)];
    /// let mut output = Vec::new();
    /// row.iter().for_each(|cell| cell.pack(&mut output));
    /// assert!(Cell::unpack(&output).eq(row));
    /// ```
    #[inline]
    pub fn pack(&self, output: &mut Vec<u8>) {
        let tagged = match self {
            Self::Null => Tagged::Null,
            Self::Text(text) => Tagged::Text(text),
            Self::Integer(integer) => Tagged::Integer(*integer),
            Self::Real(real) => Tagged::Real(*real),
            Self::Boolean(boolean) => Tagged::Boolean(*boolean),
        };
        pack(&tagged, output);
    }

    /// The cells that [`Cell::pack`] wrote. It ends early at bytes that came from anywhere else.
    pub fn unpack(packed: &'a [u8]) -> impl Iterator<Item = Self> {
        unpack(packed).map(|tagged| match tagged {
            Tagged::Null => Self::Null,
            Tagged::Text(text) => Self::Text(text.into()),
            Tagged::Integer(integer) => Self::Integer(integer),
            Tagged::Real(real) => Self::Real(real),
            Tagged::Boolean(boolean) => Self::Boolean(boolean),
        })
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Integer(integer) => write!(f, "{integer}"),
            // `7.0`, not `7`: a reader that guesses a column's type must not take it for integers.
            Self::Real(real) => write!(f, "{real:?}"),
            Self::Boolean(boolean) => write!(f, "{boolean}"),
        }
    }
}

pub(super) fn shown<'a>(value: impl fmt::Display) -> Cow<'a, str> {
    Cow::Owned(value.to_string())
}

#[inline]
pub(super) fn letter<'a>(colour: Color) -> Cow<'a, str> {
    Cow::Borrowed(if colour == Color::Black { "B" } else { "W" })
}
