//! What a game's `CA` says.

use std::ops::Range;

use memchr::{memchr_iter, memrchr2};

use super::Charset;

/// Finds the value of the first `CA`.
///
/// This is a search and not a parse, since how to parse depends on the answer: byte by byte,
/// `C[可能]CA[Shift_JIS]` is a single value.
pub(crate) fn declaration(game: &[u8]) -> Option<Range<usize>> {
    const LONGEST_NAME: usize = 64;
    memchr_iter(b'C', game).find_map(|at| {
        let value = game[at..]
            .strip_prefix(b"CA")?
            .trim_ascii_start()
            .strip_prefix(b"[")?;
        let starts_property = matches!(
            game[..at].trim_ascii_end(),
            [] | [.., b']' | b';' | b'('] | [.., b'\\', b'n']
        );
        let len = value
            .iter()
            .take(LONGEST_NAME)
            .position(|byte| b"]\\".contains(byte))?;
        let start = game.len() - value.len();
        let is_whole = starts_property && len > 0 && value[len] == b']';
        (is_whole && !ends_in_text(&game[..at])).then_some(start..start + len)
    })
}

/// Whether `bytes` end inside a value, in any charset.
fn ends_in_text(bytes: &[u8]) -> bool {
    memrchr2(b'[', b']', bytes).is_some_and(|at| {
        let before = &bytes[..at];
        let backslashes = before
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count();
        // In Shift_JIS, GBK and Big5, the first backslash may be the second byte of a character.
        let text = &before[memrchr2(b'[', b']', before).unwrap_or(0)..at - backslashes];
        let is_escape = || text.last().is_some_and(u8::is_ascii) || str::from_utf8(text).is_ok();
        bytes[at] == b'[' || (backslashes % 2 == 1 && is_escape())
    })
}

/// The charset that `CA` names, unless that is UTF-8.
pub(super) fn declared_legacy(game: &[u8]) -> Option<Charset> {
    Charset::from_bytes(&game[declaration(game)?]).filter(|&charset| charset != Charset::UTF_8)
}
