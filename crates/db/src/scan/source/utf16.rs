//! The way back from the UTF-8 that the parser makes of UTF-16.

use std::char::{DecodeUtf16Error, REPLACEMENT_CHARACTER};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Utf16 {
    from_bytes: fn([u8; 2]) -> u16,
    to_bytes: fn(u16) -> [u8; 2],
}

impl Utf16 {
    pub(crate) fn new(is_big_endian: bool) -> Self {
        match is_big_endian {
            true => Self {
                from_bytes: u16::from_be_bytes,
                to_bytes: u16::to_be_bytes,
            },
            false => Self {
                from_bytes: u16::from_le_bytes,
                to_bytes: u16::to_le_bytes,
            },
        }
    }

    /// How many bytes at the start of `stored` became `length` bytes of UTF-8.
    pub(crate) fn stored_length(self, stored: &[u8], length: usize) -> usize {
        let (mut converted, mut units) = (0, 0);
        for character in self.decode(stored) {
            if converted >= length {
                break;
            }
            let character = character.unwrap_or(REPLACEMENT_CHARACTER);
            converted += character.len_utf8();
            units += character.len_utf16();
        }
        // Only an odd last byte can be left.
        if converted < length {
            stored.len()
        } else {
            2 * units
        }
    }

    /// The text that the parser has read.
    pub(crate) fn to_text(self, stored: &[u8]) -> String {
        let characters = self
            .decode(stored)
            .map(|it| it.unwrap_or(REPLACEMENT_CHARACTER));
        let odd_byte = (stored.len() % 2 == 1).then_some(REPLACEMENT_CHARACTER);
        characters.chain(odd_byte).collect()
    }

    /// Whether some of the bytes were read as U+FFFD.
    pub(crate) fn is_damaged(self, stored: &[u8]) -> bool {
        stored.len() % 2 == 1 || self.decode(stored).any(|character| character.is_err())
    }

    /// Encodes a new version of `stored`. Half a surrogate pair was read as U+FFFD, and is put back.
    pub(crate) fn encode(self, text: &str, stored: &[u8]) -> Vec<u8> {
        let mut replaced = self.decode(stored).filter_map(|character| match character {
            Ok(REPLACEMENT_CHARACTER) => Some(0xFFFD),
            Ok(_) => None,
            Err(half) => Some(half.unpaired_surrogate()),
        });
        let restore = |unit| match unit {
            0xFFFD => replaced.next().unwrap_or(unit),
            _ => unit,
        };
        text.encode_utf16()
            .map(restore)
            .flat_map(self.to_bytes)
            .collect()
    }

    fn decode(self, stored: &[u8]) -> impl Iterator<Item = Result<char, DecodeUtf16Error>> {
        char::decode_utf16(stored.as_chunks().0.iter().copied().map(self.from_bytes))
    }
}
