//! From a value's bytes to its text: first the charset, then escapes and white space.

use std::borrow::Cow;

use crate::charset::coding::{Coding, Escapes, line_break_len};

/// Decodes Text or SimpleText, which differ only in what a line break becomes.
pub(super) fn decode(raw: &[u8], coding: Coding, line_break: char) -> Cow<'_, str> {
    let source = coding.to_utf8(raw);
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

/// Finds the first `wanted` that is neither escaped nor part of another character.
pub(super) fn find_unescaped(wanted: u8, raw: &[u8], coding: Coding) -> Option<usize> {
    if coding.escapes == Escapes::None {
        return raw.iter().position(|&byte| byte == wanted);
    }
    coding.pairs().find_unescaped(wanted, raw)
}
