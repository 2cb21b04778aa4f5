//! What is kept of the value that a game ends in.

use super::ahead::swallowed_start;
use crate::charset::coding::Coding;
use crate::value::event::Ident;

/// The most bytes that are left of a character or an escape that was cut in two.
const LONGEST_HALF: usize = 3;

/// The part of `text`, which no `]` ends, that stands as the value of `name`.
///
/// The start of a comment is still worth reading, and `W[dp` is a whole move. Anything else would
/// be misread, as `RE[B+1` for `B+12.5`.
pub(crate) fn kept_text<'a>(name: Ident<'_>, text: &'a [u8], coding: Coding) -> Option<&'a [u8]> {
    let text = text.trim_ascii_end();
    if name == "B" || name == "W" {
        return matches!(text, [b'a'..=b'z', b'a'..=b'z']).then_some(text);
    }
    if !name.is_comment() || swallowed_start(text).is_some() {
        return None;
    }
    let can_be_closed = |text: &&[u8]| {
        let closed = [text, &b"]"[..]].concat();
        coding.pairs().find_unescaped(b']', &closed) == Some(text.len())
            && !(coding.charset.decode(text)).ends_with(char::REPLACEMENT_CHARACTER)
    };
    let lengths = (1..=text.len()).rev().take(LONGEST_HALF + 1);
    lengths.map(|len| &text[..len]).find(can_be_closed)
}
