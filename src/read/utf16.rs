//! Converts a UTF-16 stream to UTF-8 as it is read.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ByteOrder {
    Little,
    Big,
}

/// What the start of an input says about it.
pub(super) enum Evidence {
    Utf16(ByteOrder),
    Bytes,
    TooShort,
}

/// Knows UTF-16 by its BOM, or by three wide ASCII characters. Fewer could be a damaged `(\0\0\0`.
pub(super) fn evidence(start: &[u8]) -> Evidence {
    let start = &start[..start.len().min(6)];
    let is_wide = |high_byte: usize| {
        let fits =
            |(at, &byte): (usize, &u8)| byte.is_ascii() && (byte == 0) == (at % 2 == high_byte);
        start.iter().enumerate().all(fits)
    };
    match start {
        [0xFF, 0xFE, ..] => Evidence::Utf16(ByteOrder::Little),
        [0xFE, 0xFF, ..] => Evidence::Utf16(ByteOrder::Big),
        [0xFE | 0xFF] => Evidence::TooShort,
        _ if !is_wide(0) && !is_wide(1) => Evidence::Bytes,
        _ if start.len() < 6 => Evidence::TooShort,
        [0, ..] => Evidence::Utf16(ByteOrder::Big),
        _ => Evidence::Utf16(ByteOrder::Little),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Converter {
    pub(super) order: ByteOrder,
    /// Bytes that are not converted yet. Between calls, less than one character.
    waiting: Vec<u8>,
}

impl Converter {
    pub(super) fn new(order: ByteOrder) -> Self {
        Self {
            order,
            waiting: Vec::new(),
        }
    }

    /// Converts the next piece of the stream.
    pub(super) fn convert(&mut self, piece: &[u8], is_last: bool) -> String {
        self.waiting.extend_from_slice(piece);
        let unit = |pair: &[u8; 2]| match self.order {
            ByteOrder::Little => u16::from_le_bytes(*pair),
            ByteOrder::Big => u16::from_be_bytes(*pair),
        };
        let (mut pairs, _) = self.waiting.as_chunks::<2>();
        if let [whole @ .., last] = pairs
            && matches!(unit(last), 0xD800..0xDC00)
        {
            pairs = whole;
        }
        let chars = char::decode_utf16(pairs.iter().map(unit));
        let mut text: String = chars
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        self.waiting.drain(..pairs.len() * 2);
        if is_last && !std::mem::take(&mut self.waiting).is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text
    }
}
