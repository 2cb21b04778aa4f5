//! Two-byte characters that can hold the byte of a `\` or a `]`.

use memchr::{memchr_iter, memchr2, memrchr};

/// The byte that starts each shift of ISO-2022.
pub(crate) const ESC: u8 = 0x1B;

/// Which bytes make such a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pairs {
    /// None do: every `\` and `]` is what it seems.
    #[default]
    None,
    ShiftJis,
    /// GBK, GB18030 and Big5.
    Chinese,
    /// ISO-2022-JP, in which all bytes from one shift to the next are pairs.
    Iso2022,
}

impl Pairs {
    pub(super) fn is_lead(self, byte: u8) -> bool {
        match self {
            Self::None => false,
            Self::ShiftJis => matches!(byte, 0x81..=0x9F | 0xE0..=0xFC),
            Self::Chinese => matches!(byte, 0x81..=0xFE),
            Self::Iso2022 => byte == ESC,
        }
    }

    /// How many bytes to step over at the start of `bytes`.
    pub(crate) fn width(self, bytes: &[u8]) -> usize {
        match (self, bytes) {
            (Self::Iso2022, _) if shifts_out(bytes) => shifted_len(bytes),
            (Self::Iso2022, _) => 1,
            (_, &[lead, 0x40..=0x7E | 0x80..=0xFE, ..]) if self.is_lead(lead) => 2,
            _ => 1,
        }
    }

    /// Finds the first `wanted` that is neither escaped nor part of a character.
    pub(crate) fn find_unescaped(self, wanted: u8, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while *bytes.get(at)? != wanted {
            at += usize::from(bytes[at] == b'\\');
            at += self.width(&bytes[at..]);
        }
        Some(at)
    }

    /// Whether these bytes lex differently when the pairs are stepped over.
    pub(crate) fn matter_in(self, bytes: &[u8]) -> bool {
        match self {
            Self::None => false,
            // The `(` of each shift back, and any other byte, could pass for SGF after a `]`.
            Self::Iso2022 => has_shift(bytes),
            _ => self.disputed(bytes).next().is_some(),
        }
    }

    /// Whether stepping over the pairs could read a game better that is grammatical byte by byte.
    /// Taking a `]` as half of a character only loses a value, unless the game then goes on.
    pub(crate) fn may_improve(self, game: &[u8]) -> bool {
        let last_close = memrchr(b']', game);
        let may_improve = |at| game[at] == b'\\' || Some(at) == last_close;
        self.disputed(game).any(may_improve)
    }

    /// Whether each `\` in a character is that of `\\` or `\]`, as from a writer that escapes bytes.
    pub(super) fn all_escaped(self, bytes: &[u8]) -> bool {
        self.disputed(bytes)
            .all(|at| matches!(bytes[at..], [b'\\', b'\\' | b']', ..]))
    }

    /// The offset of the first `\` or `]` in each character or shifted run that has one.
    fn disputed(self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                while self != Self::Iso2022
                    && bytes[at..]
                        .first_chunk::<16>()
                        .is_some_and(|b| b.is_ascii())
                {
                    at += 16;
                }
                let start = at + bytes[at..].iter().position(|&byte| self.is_lead(byte))?;
                at = start + self.width(&bytes[start..]);
                match bytes[start..at] {
                    [_, b'\\' | b']'] => return Some(start + 1),
                    [_] | [_, _] => {}
                    ref run => {
                        if let Some(found) = memchr2(b'\\', b']', run) {
                            return Some(start + found);
                        }
                    }
                }
            }
        })
    }
}

/// Whether `bytes` starts with ISO-2022's shift to kanji or to half-width kana.
pub(super) fn shifts_out(bytes: &[u8]) -> bool {
    matches!(bytes, [ESC, b'$', ..] | [ESC, b'(', b'I', ..])
}

/// The length of a shift and the pairs after it. Text that was cut short never shifts back, so
/// they also end at white space and at the start of a game.
fn shifted_len(bytes: &[u8]) -> usize {
    let ends_pairs = |&at: &usize| match bytes[at..] {
        [b'(', b';', b'A'..=b'Z', b'A'..=b'Z', b'[', ..] => true,
        _ => !bytes[at].is_ascii_graphic(),
    };
    (1..bytes.len()).find(ends_pairs).unwrap_or(bytes.len())
}

/// Whether there is such a shift anywhere in `bytes`.
pub(crate) fn has_shift(bytes: &[u8]) -> bool {
    memchr_iter(ESC, bytes).any(|at| shifts_out(&bytes[at..]))
}

/// Whether `bytes` mean the same in every charset.
pub(crate) fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.is_ascii() && !has_shift(bytes)
}
