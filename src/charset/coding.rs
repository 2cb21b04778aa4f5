//! From a value's bytes to UTF-8, with its escapes still in place.

use std::borrow::Cow;

use super::Charset;
use super::pairs::{ESC, Pairs};

/// All that is needed to decode a value. Its fields fill a word, so that an event has no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coding {
    pub(crate) charset: Charset,
    pub(crate) escapes: Escapes,
}

/// What the writer of a game took `\` and `]` to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Escapes {
    /// Bytes, even in the middle of a character. In most charsets that never happens.
    Bytes,
    /// Characters: as the second byte of a character they are nothing special.
    Characters,
    /// Plain text, which was never in a file.
    None,
}

impl Coding {
    pub(crate) const UTF_8: Self = Self::new(Charset::UTF_8, Pairs::None);

    /// For text in `charset` that was lexed by stepping over `pairs`.
    pub(crate) const fn new(charset: Charset, pairs: Pairs) -> Self {
        let escapes = match pairs {
            Pairs::None => Escapes::Bytes,
            _ => Escapes::Characters,
        };
        Self { charset, escapes }
    }

    /// A coding to lex with before the charset is known.
    pub(crate) fn stepping_over(pairs: Pairs) -> Self {
        let charset = match pairs {
            Pairs::None => Charset::UTF_8,
            Pairs::ShiftJis => Charset::SHIFT_JIS,
            Pairs::Chinese => Charset::GBK,
            Pairs::Iso2022 => Charset::ISO_2022_JP,
        };
        Self::new(charset, pairs)
    }

    /// The pairs of bytes that a lexer must step over as one.
    pub(crate) fn pairs(self) -> Pairs {
        if self.escapes == Escapes::Characters {
            self.charset.pairs()
        } else {
            Pairs::None
        }
    }

    /// Converts a value's charset, and leaves its escapes in place.
    #[inline]
    pub(crate) fn to_utf8(self, raw: &[u8]) -> Cow<'_, str> {
        let is_as_written = |text: &str| {
            self.charset == Charset::UTF_8
                || (text.is_ascii() && self.charset != Charset::ISO_2022_JP)
        };
        match str::from_utf8(raw) {
            Ok(text) if is_as_written(text) => Cow::Borrowed(text),
            _ if self.escapes == Escapes::Bytes && raw.contains(&b'\\') => {
                Cow::Owned(self.charset.decode(&self.rejoin(raw)).into_owned())
            }
            _ => self.charset.decode(raw),
        }
    }

    /// Removes the escapes and soft line breaks that a writer put in the middle of a character,
    /// such as the first backslash of Shift_JIS `8F 5C 5C`.
    pub(super) fn rejoin(self, raw: &[u8]) -> Vec<u8> {
        let charset = self.charset;
        let mut joined = Vec::with_capacity(raw.len());
        let mut is_inside = false;
        let mut at = 0;
        while let Some(&byte) = raw.get(at) {
            let mut len = 1;
            if byte == b'\\' {
                let escape_len = 1 + line_break_len(&raw[at + 1..]);
                let next = raw.get(at + escape_len);
                // After a soft break, the second byte may have an escape of its own.
                if is_inside && next.is_some_and(|&next| charset.can_continue(next)) {
                    at += escape_len;
                    if escape_len > 1 {
                        continue;
                    }
                } else {
                    let is_whole = next.is_some_and(|&next| next.is_ascii() && next != ESC);
                    len = escape_len.max(1 + usize::from(is_whole));
                }
            }
            joined.extend_from_slice(&raw[at..at + len]);
            is_inside = charset.goes_on_after(&raw[at..], is_inside);
            at += len;
        }
        joined
    }
}

/// The length of the line break that `bytes` starts with, or 0.
pub(crate) fn line_break_len(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}
