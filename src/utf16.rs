//! Converts a UTF-16 stream to UTF-8 as it is read.

/// How many bytes [`byte_order`] needs.
pub(crate) const EVIDENCE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

/// Knows UTF-16 by its BOM. Half of a wide `(` is as good, since no SGF has a zero byte there.
pub(crate) fn byte_order(start: &[u8]) -> Option<ByteOrder> {
    match start {
        [0xFF, 0xFE, ..] | [b'(', 0, ..] => Some(ByteOrder::Little),
        [0xFE, 0xFF, ..] | [0, b'(', ..] => Some(ByteOrder::Big),
        _ => None,
    }
}

#[derive(Debug)]
pub(crate) struct Converter {
    order: ByteOrder,
    /// Bytes that are not converted yet. Between calls, less than one character.
    waiting: Vec<u8>,
}

impl Converter {
    pub(crate) fn new(order: ByteOrder) -> Self {
        Self {
            order,
            waiting: Vec::new(),
        }
    }

    /// Converts the next piece of the stream; an empty piece is its end.
    pub(crate) fn convert(&mut self, piece: &[u8]) -> String {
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
        if piece.is_empty() && !self.waiting.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text
    }
}
