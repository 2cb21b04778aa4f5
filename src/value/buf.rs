//! A value that owns its bytes.

use std::fmt;

use super::{Color, Value};
use crate::charset::coding::{Coding, Escapes};

/// A [`Value`] that owns its bytes, to put into a document or to write.
///
/// One that is made from a string is plain text, as with [`Value::literal`]. In a composed
/// property its first `:` divides it, so use [`from_halves`](Self::from_halves) where a half may
/// hold one.
///
/// ```
/// let program = kifu::ValueBuf::from_halves("Go: the game", "1.0");
/// assert_eq!(program.as_value().raw(), br"Go\: the game:1.0");
/// ```
#[derive(Clone)]
pub struct ValueBuf {
    raw: Vec<u8>,
    coding: Coding,
}

impl ValueBuf {
    /// Makes a Compose value, which [`Value::compose`] divides into the same halves again.
    ///
    /// If `first` is ASCII, a `second` that was read from a game keeps its bytes. So a label can
    /// move to another point with its text as it was written.
    pub fn from_halves(first: impl Into<Self>, second: impl Into<Self>) -> Self {
        let (mut raw, second) = (first.into().to_half(), second.into());
        raw.push(b':');
        let is_printable = raw.iter().all(|byte| matches!(byte, b' '..=b'~'));
        let coding = if is_printable && second.coding.escapes != Escapes::None {
            raw.extend(second.raw);
            second.coding
        } else {
            raw.extend(second.to_half());
            Coding::UTF_8
        };
        Self { raw, coding }
    }

    /// Borrows the value.
    #[inline]
    pub fn as_value(&self) -> Value<'_> {
        Value::new(&self.raw, self.coding)
    }

    /// The text in UTF-8, escaped as one half of a Compose value.
    fn to_half(&self) -> Vec<u8> {
        let mut half = Vec::with_capacity(self.raw.len());
        for byte in self.as_value().text().bytes() {
            half.extend(matches!(byte, b'\\' | b']' | b':').then_some(b'\\'));
            half.push(byte);
        }
        half
    }
}

impl Value<'_> {
    /// Copies the value, with its escapes and its charset.
    pub fn to_buf(&self) -> ValueBuf {
        ValueBuf {
            raw: self.raw.to_vec(),
            coding: self.coding,
        }
    }
}

impl From<Value<'_>> for ValueBuf {
    fn from(value: Value<'_>) -> Self {
        value.to_buf()
    }
}

impl From<String> for ValueBuf {
    fn from(text: String) -> Self {
        Self {
            coding: Value::literal(&text).coding,
            raw: text.into_bytes(),
        }
    }
}

impl From<&str> for ValueBuf {
    fn from(text: &str) -> Self {
        Value::literal(text).to_buf()
    }
}

impl From<&String> for ValueBuf {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<Color> for ValueBuf {
    fn from(color: Color) -> Self {
        color.to_string().into()
    }
}

impl PartialEq for ValueBuf {
    fn eq(&self, other: &Self) -> bool {
        self.as_value() == other.as_value()
    }
}

impl Eq for ValueBuf {}

impl fmt::Debug for ValueBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_value().fmt(f)
    }
}
