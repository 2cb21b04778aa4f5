//! Small questions about bytes that are not lexed yet. Recovery and framing share them.

use super::find_close;
use crate::Ident;
use crate::properties::{self, Role};

/// White space, which for SGF includes the vertical tab.
#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Skips white space, including any that is written out as `\r`, `\n` or `\t`.
pub(crate) fn skip_blank(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = match bytes {
            [byte, rest @ ..] if is_space(*byte) => rest,
            [b'\\', b'r' | b'n' | b't', rest @ ..] => rest,
            _ => return bytes,
        };
    }
}

/// Splits off the letters and digits that `bytes` starts with.
pub(super) fn split_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(
        bytes
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric())
            .count(),
    )
}

/// If `bytes` starts with `NAME[`, gives the name and the rest from the `[`.
pub(crate) fn name_before_value(bytes: &[u8]) -> Option<(Ident<'_>, &[u8])> {
    let (name, rest) = split_word(bytes);
    let rest = skip_blank(rest);
    (!name.is_empty() && rest.starts_with(b"[")).then(|| (Ident::lenient(name), rest))
}

/// How strongly a property suggests that its node is a game's root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rootness {
    None,
    /// A root or game-info property. Valid games do have these in variations.
    Likely,
    /// `GM` or `FF`.
    Strong,
}

impl Rootness {
    pub(crate) fn of(name: Ident<'_>) -> Self {
        match properties::lookup(&name.name_bytes()) {
            Some(property) if matches!(property.name(), "GM" | "FF") => Self::Strong,
            Some(property) if matches!(property.role(), Role::Root | Role::GameInfo) => {
                Self::Likely
            }
            _ => Self::None,
        }
    }
}

/// The highest rootness among the properties that `bytes` starts with.
pub(crate) fn first_node_rootness(mut bytes: &[u8]) -> Rootness {
    let mut rootness = Rootness::None;
    while let Some((name, values)) = name_before_value(skip_blank(bytes)) {
        rootness = rootness.max(Rootness::of(name));
        bytes = values;
        while let [b'[', text @ ..] = skip_blank(bytes) {
            bytes = find_close(text).map_or(&[], |close| &text[close + 1..]);
        }
    }
    rootness
}

/// Splits `before NAME ` into what stands before the name, less white space, and the name.
pub(super) fn split_last_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    let bytes = bytes.trim_ascii_end();
    let len = bytes
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .count();
    let (before, name) = bytes.split_at(bytes.len() - len);
    (before.trim_ascii_end(), name)
}

/// If a value's text ends in the start of a game, `(;GM[1`, gives the offset of that `(`.
///
/// A game that is quoted in a comment has its `]` escaped, so it never matches.
pub(crate) fn swallowed_game(text: &[u8]) -> Option<usize> {
    let open = text
        .iter()
        .rposition(|&byte| byte == b'[' || byte == b']')?;
    let (before, name) = split_last_word(text[..=open].strip_suffix(b"[")?);
    let before = before
        .strip_suffix(b";")?
        .trim_ascii_end()
        .strip_suffix(b"(")?;
    (Rootness::of(Ident::lenient(name)) > Rootness::None).then_some(before.len())
}
