//! The escapes that a value's text needs, so that it reads back.

use std::io;

use crate::charset::coding::line_break_len;
use crate::charset::pairs::ESC;
use crate::lex::ahead::swallowed_start;

/// Gives `put` the pieces of UTF-8 text, with any escapes that it lacks.
///
/// If it `has_escapes`, a `\` is one already. Line breaks become `line_end`, or else stay.
pub(crate) fn escape(
    text: &[u8],
    has_escapes: bool,
    line_end: Option<&[u8]>,
    mut put: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    // Text that ends in `(;GM[1` would be taken for a game that was cut short.
    let mut start = 0;
    for bracket in swallowed_brackets(text) {
        escape_part(&text[start..bracket], has_escapes, line_end, &mut put)?;
        put(b"\\")?;
        start = bracket;
    }
    escape_part(&text[start..], has_escapes, line_end, &mut put)
}

fn escape_part(
    mut text: &[u8],
    has_escapes: bool,
    line_end: Option<&[u8]>,
    put: &mut impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    while let Some(at) = text
        .iter()
        .position(|&byte| matches!(byte, b'\\' | b']' | b'\r' | b'\n' | ESC))
    {
        put(&text[..at])?;
        let (written, len): (&[u8], _) = match &text[at..] {
            [b']', ..] => (b"\\]", 1),
            // In a game that is all ASCII, these would be read as shifts of ISO-2022-JP.
            [ESC, b'$', ..] => (b"\x1B\\$", 2),
            [ESC, b'(', ..] => (b"\x1B\\(", 2),
            [ESC, ..] => (&[ESC], 1),
            [b'\\', ..] if !has_escapes => (b"\\\\", 1),
            [b'\\'] | [b'\\', ESC, ..] => (b"", 1),
            [b'\\', b'\r' | b'\n', ..] => (b"\\", 1),
            [b'\\', ..] => (&text[at..at + 2], 2),
            rest => {
                let len = line_break_len(rest);
                (line_end.unwrap_or(&rest[..len]), len)
            }
        };
        put(written)?;
        text = &text[at + len..];
    }
    put(text)
}

/// The offset of each `[` that would make the text pass for a value that was cut short, in order.
fn swallowed_brackets(text: &[u8]) -> impl Iterator<Item = usize> {
    let find = |text| swallowed_start(text).map(|start| start.bracket);
    let from_last: Vec<_> = std::iter::successors(find(text), |&at| find(&text[..at])).collect();
    from_last.into_iter().rev()
}
