//! Two-byte characters whose second byte can be `\` or `]`.

/// Which bytes start such a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pairs {
    /// None do: every `\` and `]` is what it seems.
    None,
    ShiftJis,
    /// GBK, GB18030 and Big5.
    Chinese,
}

impl Pairs {
    pub(crate) fn is_lead(self, byte: u8) -> bool {
        match self {
            Self::None => false,
            Self::ShiftJis => matches!(byte, 0x81..=0x9F | 0xE0..=0xFC),
            Self::Chinese => matches!(byte, 0x81..=0xFE),
        }
    }

    /// How many bytes to step over at the start of `bytes`.
    pub(crate) fn width(self, bytes: &[u8]) -> usize {
        match *bytes {
            [lead, 0x40..=0x7E | 0x80..=0xFE, ..] if self.is_lead(lead) => 2,
            _ => 1,
        }
    }

    /// Finds the first `wanted` that is neither escaped nor a second byte.
    pub(crate) fn find_unescaped(self, wanted: u8, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while *bytes.get(at)? != wanted {
            at += usize::from(bytes[at] == b'\\');
            at += self.width(&bytes[at..]);
        }
        Some(at)
    }

    /// The offsets of each `\` and `]` that is a second byte. Without one, the game reads the
    /// same byte by byte.
    pub(crate) fn disputed(self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                while bytes[at..]
                    .first_chunk::<16>()
                    .is_some_and(|chunk| chunk.is_ascii())
                {
                    at += 16;
                }
                at += bytes[at..].iter().position(|byte| !byte.is_ascii())?;
                let width = self.width(&bytes[at..]);
                at += width;
                if width == 2 && matches!(bytes[at - 1], b'\\' | b']') {
                    return Some(at - 1);
                }
            }
        })
    }

    /// Whether each disputed byte is the `\` of `\\` or `\]`, as from a writer that escapes bytes.
    pub(crate) fn all_escaped(self, bytes: &[u8]) -> bool {
        self.disputed(bytes)
            .all(|at| matches!(bytes[at..], [b'\\', b'\\' | b']', ..]))
    }
}
