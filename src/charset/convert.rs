//! Converting text to write it: into a legacy charset, or out of one with no byte lost.

use std::borrow::Cow;

use super::Charset;
use super::coding::{Coding, Escapes};

impl Charset {
    /// The text in this legacy charset; `None` if it lacks a character.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        #[cfg(feature = "charsets")]
        {
            let (bytes, _, lacks_one) = self.entry().encoding.encode(text);
            (!lacks_one).then(|| bytes.into_owned())
        }
        #[cfg(not(feature = "charsets"))]
        {
            let encode = |c| {
                u8::try_from(c)
                    .ok()
                    .filter(|&byte| self.can_decode(&[byte]))
            };
            text.chars().map(encode).collect()
        }
    }
}

impl Coding {
    /// Like [`to_utf8`](Self::to_utf8), but bytes that are no character stay as they are.
    pub(crate) fn to_utf8_keeping_damage(self, raw: &[u8]) -> Cow<'_, [u8]> {
        if self.charset == Charset::UTF_8 {
            return raw.into();
        }
        let text = self.to_utf8(raw);
        if !text.contains(char::REPLACEMENT_CHARACTER) {
            return text.into_owned().into_bytes().into();
        }
        match self.escapes {
            Escapes::Bytes => self.decode_keeping_damage(&self.rejoin(raw)).into(),
            _ => self.decode_keeping_damage(raw).into(),
        }
    }

    #[cfg(feature = "charsets")]
    fn decode_keeping_damage(self, bytes: &[u8]) -> Vec<u8> {
        use encoding_rs::DecoderResult::{InputEmpty, Malformed, OutputFull};

        let bytes = self.charset.with_ascii_shifts(bytes);
        let encoding = self.charset.entry().encoding;
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let (mut text, mut piece, mut at) = (Vec::new(), [0; 1024], 0);
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(&bytes[at..], &mut piece, true);
            text.extend_from_slice(&piece[..written]);
            at += read;
            let (start, end) = match result {
                InputEmpty => return text,
                OutputFull => continue,
                Malformed(len, after) => (at - usize::from(len + after), at - usize::from(after)),
            };
            for &byte in &bytes[start..end] {
                text.extend(b"\\]".contains(&byte).then_some(b'\\'));
                text.push(byte);
            }
            // The decoder gives the second byte of an unknown character back as ASCII.
            let is_pair = end - start == 1 && self.pairs().width(&bytes[start..]) == 2;
            text.extend((is_pair && bytes[end] == b'\\').then_some(b'\\'));
        }
    }

    /// A game with bytes that this build cannot decode is never read.
    #[cfg(not(feature = "charsets"))]
    fn decode_keeping_damage(self, bytes: &[u8]) -> Vec<u8> {
        self.charset.decode(bytes).into_owned().into_bytes()
    }
}
