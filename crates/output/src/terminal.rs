//! Text from files, made safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use kifu::internal::is_unprintable;

/// Prints one [`printable`] line on standard error.
pub fn say(line: impl Display) {
    let line = format!("{}\n", printable(&line.to_string()));
    // A closed standard error is no reason to give up on the results.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Spells out the characters that could steer a terminal or reorder a line.
///
/// ```
/// assert_eq!(kifu_output::printable("a\u{1b}[2J\n"), r"a\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    // No early exit, so that the loop is vectorised.
    let is_plain = |all, byte| all & matches!(byte, b' '..=b'~');
    if text.bytes().fold(true, is_plain) || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    Cow::Owned(shown)
}

/// As [`printable`], for whole lines of any bytes: line breaks and tabs are kept.
///
/// ```
/// let shown = kifu_output::printable_lines(b"a\x1b[2J\tb\r\nc\rd\xc2\x9b\x9b\n");
/// assert_eq!(shown, "a\\u{1b}[2J\tb\nc\\rd\\u{9b}\u{fffd}\n");
/// ```
pub fn printable_lines(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let mut shown = String::with_capacity(text.len());
    for piece in text.split_inclusive(['\n', '\t']) {
        let bare = piece.trim_end_matches(['\n', '\t']);
        shown.extend([&printable(bare), &piece[bare.len()..]]);
    }
    shown
}
