//! Small questions about bytes that are not lexed yet. Recovery and framing share them.

use memchr::{memchr, memrchr2_iter};

use crate::value::event::{Ident, is_in_name, name_len};
use crate::value::properties::{self, Role};

/// White space, which for SGF includes the vertical tab.
#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether there is more in `bytes` than stray pieces of the grammar and the padding of old files.
pub(crate) fn holds_text(bytes: &[u8]) -> bool {
    !(bytes.iter()).all(|&byte| is_space(byte) || b"();]\\\0\x1A".contains(&byte))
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

/// Splits off what could be a name at the start of `bytes`.
pub(super) fn split_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(name_len(bytes))
}

/// If `bytes` starts with `NAME[`, gives the name and the rest from the `[`.
pub(crate) fn name_before_value(bytes: &[u8]) -> Option<(Ident<'_>, &[u8])> {
    let (name, rest) = split_word(bytes);
    let rest = skip_blank(rest);
    (!name.is_empty() && rest.starts_with(b"[")).then(|| (Ident::lenient(name), rest))
}

/// Finds the first `]` that is not escaped, byte by byte.
pub(crate) fn find_close(text: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let close = from + memchr(b']', &text[from..])?;
        let backslashes = text[from..close]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count();
        if backslashes % 2 == 0 {
            return Some(close);
        }
        from = close + 1;
    }
}

/// The kinds of property in a node that tell whether it is a game's root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NodeContent {
    pub(crate) has_root_property: bool,
    pub(crate) has_game_info: bool,
    pub(crate) has_move: bool,
    /// `GM`, `FF` or `SZ`. The other root properties come along when a variation is pasted in.
    pub(crate) has_format: bool,
    has_black: bool,
    has_white: bool,
}

impl NodeContent {
    /// Of a node that has this property alone.
    pub(crate) fn of(name: Ident<'_>) -> Self {
        let mut content = Self::default();
        content.add(name);
        content
    }

    /// Of the properties that `bytes` starts with.
    pub(crate) fn at_start(mut bytes: &[u8]) -> Self {
        let mut content = Self::default();
        while let Some((name, values)) = name_before_value(skip_blank(bytes)) {
            content.add(name);
            bytes = values;
            while let [b'[', text @ ..] = skip_blank(bytes) {
                bytes = find_close(text).map_or(&[], |close| &text[close + 1..]);
            }
        }
        content
    }

    pub(crate) fn add(&mut self, name: Ident<'_>) {
        let role = properties::lookup(&name.name_bytes()).map(|property| property.role());
        self.has_root_property |= role == Some(Role::Root);
        self.has_game_info |= role == Some(Role::GameInfo);
        self.has_move |= name == "B" || name == "W";
        self.has_format |= name == "GM" || name == "FF" || name == "SZ";
        self.has_black |= name == "PB";
        self.has_white |= name == "PW";
    }

    /// Whether it has what nearly every game's root has, and no variation of a game.
    pub(crate) fn has_format_or_players(self) -> bool {
        self.has_format || (self.has_black && self.has_white)
    }

    /// Whether it has anything that belongs in a root.
    pub(crate) fn is_root_like(self) -> bool {
        self.has_root_property || self.has_game_info
    }

    /// Whether it has game information and no move, as a root has and a played variation has not.
    pub(crate) fn is_header(self) -> bool {
        self.has_game_info && !self.has_move
    }
}

/// Splits `before NAME ` into what stands before the name, less white space, and the name.
pub(crate) fn split_last_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    let bytes = bytes.trim_ascii_end();
    let len = bytes
        .iter()
        .rev()
        .take_while(|&&byte| is_in_name(byte))
        .count();
    let (before, name) = bytes.split_at(bytes.len() - len);
    (before.trim_ascii_end(), name)
}

/// Whether `bytes` ends in `;NAME[`.
pub(crate) fn opens_node(bytes: &[u8]) -> bool {
    bytes.strip_suffix(b"[").is_some_and(|bytes| {
        let (before, name) = split_last_word(bytes);
        !name.is_empty() && name.iter().all(u8::is_ascii_uppercase) && before.ends_with(b";")
    })
}

/// If `bytes` ends in `(;NAME` or `(NAME`, and a `[` after it could open a game's first value, gives
/// the offset of the `(` and the name. A move cannot, nor the prose of `(see [1\])`.
pub(crate) fn game_start_before(bytes: &[u8]) -> Option<(usize, Ident<'_>)> {
    let (before, name) = split_last_word(bytes);
    let name = Ident::lenient(name);
    let before = match before.strip_suffix(b";") {
        Some(before) if name != "B" && name != "W" && name != "" => before.trim_ascii_end(),
        None if name.raw().len() == 2 && name.raw().iter().all(u8::is_ascii_uppercase) => before,
        _ => return None,
    };
    Some((before.strip_suffix(b"(")?.len(), name))
}

/// Where a value that was cut short may have taken in the start of the next game.
pub(crate) struct SwallowedStart<'a> {
    pub(crate) paren: usize,
    pub(crate) name: Ident<'a>,
    pub(crate) bracket: usize,
}

/// The last of the [`swallowed_starts`].
pub(crate) fn swallowed_start(text: &[u8]) -> Option<SwallowedStart<'_>> {
    swallowed_starts(text).next()
}

/// Finds each `(;NAME[` in a value's text whose `[` is still open at the end, last first.
///
/// A game that is quoted in a comment closes each `[` with a `\]`, so it never matches.
pub(crate) fn swallowed_starts(text: &[u8]) -> impl Iterator<Item = SwallowedStart<'_>> {
    let (mut closes, mut is_open) = (0, false);
    memrchr2_iter(b'[', b']', text).filter_map(move |bracket| {
        match text[..=bracket] {
            // This may be half of a character, such as Shift_JIS `ー`.
            [.., 0x80..=0xFF, b'['] if closes > 0 => {}
            [.., b'['] if closes > 0 => closes -= 1,
            [.., b'['] => {
                is_open = true;
                let (paren, name) = game_start_before(&text[..bracket])?;
                return Some(SwallowedStart {
                    paren,
                    name,
                    bracket,
                });
            }
            // In `(;PB[十]PW[Ann`, the `\` is half of a Shift_JIS character, and escapes nothing.
            [.., 0x80..=0xFF, b'\\', b']'] if is_open && closes == 0 => {}
            [.., b'\\', b']'] => closes += 1,
            // A `]` with no `\` was taken for half of a character.
            _ => {}
        }
        None
    })
}
