//! From a value to the bytes that stand for it in a game of some charset.

use std::borrow::Cow;

use crate::charset::Charset;
use crate::charset::coding::{Coding, Escapes};
use crate::charset::pairs::ESC;
use crate::lex::ahead::swallowed_start;
use crate::value::Value;
use crate::write::escape::escape;

/// Whether bytes are the same text in every charset, whatever follows them.
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    bytes.is_ascii() && !bytes.contains(&ESC)
}

/// The bytes between the brackets; `None` if the charset cannot hold the value. UTF-8 holds any.
///
/// A value from a game keeps its escapes and line ends. Plain text gets `line_end`.
pub(super) fn encode<'a>(
    value: Value<'a>,
    coding: Coding,
    line_end: &[u8],
) -> Option<Cow<'a, [u8]>> {
    let raw = value.raw();
    if raw.iter().all(u8::is_ascii_alphanumeric) || (value.coding() == coding && is_safe(value)) {
        return Some(raw.into());
    }
    let has_escapes = value.coding().escapes != Escapes::None;
    let source = value.coding().to_utf8_keeping_damage(raw);
    let mut escaped = Vec::with_capacity(source.len());
    let line_end = (!has_escapes).then_some(line_end);
    let put = |piece: &[u8]| std::io::Write::write_all(&mut escaped, piece);
    escape(&source, has_escapes, line_end, put).ok()?;
    if coding.charset == Charset::UTF_8 || is_plain(&escaped) {
        return Some(escaped.into());
    }
    let encoded = to_legacy(str::from_utf8(&escaped).ok()?, coding)?;
    // An encoder may give a character that only looks the same, as Shift_JIS does `\` for `¥`.
    let is_exact = Value::new(&encoded, coding) == value && is_safe(Value::new(&encoded, coding));
    is_exact.then_some(encoded.into())
}

fn to_legacy(text: &str, coding: Coding) -> Option<Vec<u8>> {
    if coding.escapes != Escapes::Bytes {
        return coding.charset.encode(text);
    }
    // This game escapes the bytes of `\`, `]` and `:` even where they are half of a character.
    let (mut encoded, mut rest) = (Vec::with_capacity(text.len()), text);
    while !rest.is_empty() {
        let (ascii, other) =
            rest.split_at(rest.find(|c: char| !c.is_ascii()).unwrap_or(rest.len()));
        let run;
        (run, rest) = other.split_at(other.find(|c: char| c.is_ascii()).unwrap_or(other.len()));
        encoded.extend_from_slice(ascii.as_bytes());
        for byte in coding.charset.encode(run)? {
            encoded.extend(matches!(byte, b'\\' | b']' | b':').then_some(b'\\'));
            encoded.push(byte);
        }
    }
    Some(encoded)
}

/// Whether a `]` after these bytes would end the value, and no other. Half of a Compose value or one
/// from a damaged game need not be so.
pub(super) fn is_safe(value: Value<'_>) -> bool {
    let (raw, pairs) = (value.raw(), value.coding().pairs());
    let close = pairs.find_unescaped(b']', &[raw, b"]"].concat());
    let may_shift = value.coding().charset != Charset::ISO_2022_JP && raw.contains(&ESC);
    close == Some(raw.len()) && swallowed_start(raw).is_none() && !may_shift
}
