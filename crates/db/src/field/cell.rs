//! One value in a table of games.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use kifu_output::write_json;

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
}

const NULL: u8 = 0;
const TEXT: u8 = 1;
const INTEGER: u8 = 2;
const REAL: u8 = 3;

impl<'a> Cell<'a> {
    /// The same value, borrowing nothing.
    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Null => Cell::Null,
            Self::Text(text) => Cell::Text(Cow::Owned(text.into_owned())),
            Self::Integer(integer) => Cell::Integer(integer),
            Self::Real(real) => Cell::Real(real),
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
        let (tag, word, text) = match self {
            Self::Null => return output.push(NULL),
            Self::Text(text) => (TEXT, text.len() as u64, text.as_bytes()),
            Self::Integer(integer) => (INTEGER, integer.cast_unsigned(), &[][..]),
            Self::Real(real) => (REAL, real.to_bits(), &[][..]),
        };
        output.push(tag);
        output.extend_from_slice(&word.to_le_bytes());
        output.extend_from_slice(text);
    }

    /// The cells that [`Cell::pack`] wrote. It ends early at bytes that came from anywhere else.
    pub fn unpack(mut packed: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let tag = *packed.split_off_first()?;
            if tag == NULL {
                return Some(Self::Null);
            }
            let word = u64::from_le_bytes(*packed.split_off(..8)?.first_chunk()?);
            match tag {
                TEXT => {
                    let text = packed.split_off(..usize::try_from(word).ok()?)?;
                    Some(Self::Text(Cow::Borrowed(str::from_utf8(text).ok()?)))
                }
                INTEGER => Some(Self::Integer(word.cast_signed())),
                REAL => Some(Self::Real(f64::from_bits(word))),
                _ => None,
            }
        })
    }

    /// Writes a JSON object of these names and cells.
    #[doc(hidden)]
    pub fn write_object(
        members: impl IntoIterator<Item = (&'a str, Self)>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        output.write_all(b"{")?;
        for (index, (name, cell)) in members.into_iter().enumerate() {
            if index > 0 {
                output.write_all(b",")?;
            }
            write_json(name, &mut *output)?;
            output.write_all(b":")?;
            match cell {
                Self::Null => output.write_all(b"null"),
                Self::Text(text) => write_json(&*text, &mut *output),
                Self::Integer(integer) => write_json(&integer, &mut *output),
                Self::Real(real) => write_json(&real, &mut *output),
            }?;
        }
        output.write_all(b"}")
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
        }
    }
}
