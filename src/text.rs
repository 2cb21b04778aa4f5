//! From a value's bytes to its text: first the charset, then escapes and white space.

use std::borrow::Cow;

use crate::Charset;
use crate::charset::Pairs;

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
    pub(crate) const UTF_8: Self = Self {
        charset: Charset::UTF_8,
        escapes: Escapes::Bytes,
    };

    /// A coding to lex with before the charset is known.
    pub(crate) fn stepping_over(pairs: Pairs) -> Self {
        match pairs {
            Pairs::None => Self::UTF_8,
            Pairs::ShiftJis => Self {
                charset: Charset::SHIFT_JIS,
                escapes: Escapes::Characters,
            },
            Pairs::Chinese => Self {
                charset: Charset::GBK,
                escapes: Escapes::Characters,
            },
        }
    }

    /// The pairs of bytes that a lexer must step over as one.
    pub(crate) fn pairs(self) -> Pairs {
        if self.escapes == Escapes::Characters {
            self.charset.pairs()
        } else {
            Pairs::None
        }
    }
}

/// Decodes Text or SimpleText, which differ only in what a line break becomes.
pub(crate) fn decode(raw: &[u8], coding: Coding, line_break: char) -> Cow<'_, str> {
    let source = to_utf8(raw, coding);
    let has_escapes = coding.escapes != Escapes::None;
    let keeps_lf = line_break == '\n';
    let changes = |byte: u8| {
        ((byte == b'\\') & has_escapes)
            | (matches!(byte, b'\t'..=b'\r') & !((byte == b'\n') & keeps_lf))
    };
    // No early exit, so that the loop is vectorised.
    if !source.bytes().fold(false, |any, byte| any | changes(byte)) {
        return source;
    }

    let mut text = String::with_capacity(source.len());
    let mut rest = &*source;
    while let Some(at) = rest.bytes().position(|byte| byte == b'\n' || changes(byte)) {
        text.push_str(&rest[..at]);
        let escaped = rest.as_bytes()[at] == b'\\';
        rest = &rest[at + usize::from(escaped)..];
        let break_len = line_break_len(rest.as_bytes());
        if break_len > 0 {
            text.extend((!escaped).then_some(line_break));
            rest = &rest[break_len..];
        } else {
            // A `\` can come last only when a damaged character has swallowed what it escaped.
            let mut chars = rest.chars();
            text.extend(
                chars
                    .next()
                    .map(|c| if matches!(c, '\t'..='\r') { ' ' } else { c }),
            );
            rest = chars.as_str();
        }
    }
    text.push_str(rest);
    Cow::Owned(text)
}

/// The length of the line break that `bytes` starts with, or 0.
pub(crate) fn line_break_len(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// Converts a value's charset, and leaves its escapes in place.
#[inline]
pub(crate) fn to_utf8(raw: &[u8], coding: Coding) -> Cow<'_, str> {
    match str::from_utf8(raw) {
        Ok(text) if coding.charset == Charset::UTF_8 || text.is_ascii() => Cow::Borrowed(text),
        _ if coding.escapes == Escapes::Bytes && raw.contains(&b'\\') => Cow::Owned(
            coding
                .charset
                .decode(&rejoin(raw, coding.charset))
                .into_owned(),
        ),
        _ => coding.charset.decode(raw),
    }
}

/// Removes the escapes and soft line breaks that a writer put in the middle of a character,
/// such as the first backslash of Shift_JIS `8F 5C 5C`.
fn rejoin(raw: &[u8], charset: Charset) -> Vec<u8> {
    let mut joined = Vec::with_capacity(raw.len());
    let mut after_lead = false;
    let mut at = 0;
    while let Some(&byte) = raw.get(at) {
        let mut len = 1;
        if byte == b'\\' {
            let escape_len = 1 + line_break_len(&raw[at + 1..]);
            let next = raw.get(at + escape_len);
            // After a soft break, the second byte may have an escape of its own.
            if after_lead && next.is_some_and(|&next| charset.can_continue(next)) {
                at += escape_len;
                if escape_len > 1 {
                    continue;
                }
            } else {
                len = escape_len.max(1 + usize::from(next.is_some_and(u8::is_ascii)));
            }
        }
        joined.extend_from_slice(&raw[at..at + len]);
        after_lead = charset.can_lead(raw[at]) && (!after_lead || charset == Charset::UTF_8);
        at += len;
    }
    joined
}

/// Finds the first `wanted` that is neither escaped nor part of another character.
pub(crate) fn find_unescaped(wanted: u8, raw: &[u8], coding: Coding) -> Option<usize> {
    if coding.escapes == Escapes::None {
        return raw.iter().position(|&byte| byte == wanted);
    }
    coding.pairs().find_unescaped(wanted, raw)
}
