//! The escapes that a value's text needs, so that it reads back.

use std::io::{self, Write};

use memchr::memchr_iter;

use crate::charset::coding::line_break_len;
use crate::charset::pairs::ESC;
use crate::lex::ahead::{game_start_before, swallowed_starts};

/// Gives `put` the pieces of UTF-8 text, with any escapes that it lacks.
///
/// If it `has_escapes`, a `\` is one already. Line breaks become `line_end`, or else stay.
pub(crate) fn escape(
    text: &[u8],
    has_escapes: bool,
    line_end: Option<&[u8]>,
    mut put: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    if memchr_iter(b'[', text).all(|at| game_start_before(&text[..at]).is_none()) {
        return escape_bytes(text, has_escapes, line_end, &mut put);
    }
    // Text that ends in `(;GM[1` would be taken for a game that was cut short.
    let mut escaped = Vec::with_capacity(text.len());
    escape_bytes(text, has_escapes, line_end, &mut |piece| {
        escaped.write_all(piece)
    })?;
    let from_last: Vec<_> = swallowed_starts(&escaped).collect();
    let mut written = 0;
    for start in from_last.iter().rev() {
        put(&escaped[written..start.bracket])?;
        put(b"\\")?;
        written = start.bracket;
    }
    put(&escaped[written..])
}

fn escape_bytes(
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
