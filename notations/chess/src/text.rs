//! From stored bytes to text, and back.

use std::borrow::Cow;

pub(crate) const BOM: &[u8] = b"\xef\xbb\xbf";

/// What Windows-1252 has at 0x80 to 0x9F. Files that are called Latin-1 are nearly always in it.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Reads UTF-8 or else Latin-1. Each value is judged alone, because databases are pasted together
/// from many sources.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let (mut sound, mut faults) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    // A name that a fixed-width field cut in the middle of a character is still UTF-8.
    if sound > faults {
        return String::from_utf8_lossy(bytes);
    }
    let latin = |&byte: &u8| match byte {
        0x80..0xa0 => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    bytes.iter().map(latin).collect()
}

/// Undoes `\"` and `\\`. Any other backslash is itself, as in `C:\games`.
pub(crate) fn unescape(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|&next| c == '\\' && matches!(next, '"' | '\\'));
        plain.push(escaped.unwrap_or(c));
    }
    Cow::Owned(plain)
}

/// Makes text fit to stand between quotation marks.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    match text.contains(['\\', '"']) {
        true => Cow::Owned(text.replace('\\', r"\\").replace('"', "\\\"")),
        false => Cow::Borrowed(text),
    }
}

/// Turns CRLF and CR into LF.
pub(crate) fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    match text.contains('\r') {
        true => Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n")),
        false => text,
    }
}
