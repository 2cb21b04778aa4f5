//! File names in legacy charsets.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector is slow, and more evidence than this does not change its mind.
const ENOUGH_EVIDENCE: usize = 32 * 1024;

/// The letters at 0x80 and up that DOS code pages 437 and 850 share. Windows writes them in zip
/// files in Western Europe, and neither the detector nor `encoding_rs` knows them.
const DOS_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";
const DOS_SHARP_S: u8 = 0xE1;

/// Decodes the names of one folder or archive.
///
/// One short name fits many charsets, but its neighbours were written by the same program, so the
/// evidence is pooled.
#[derive(Default)]
pub(crate) struct Names {
    evidence: Option<Box<Evidence>>,
}

struct Evidence {
    detector: EncodingDetector,
    size: usize,
    /// Bytes in words that are not pure ASCII, and how many of them are not ASCII.
    word_bytes: usize,
    high_bytes: usize,
    only_dos_letters: bool,
    /// In a DOS name `é` is a control code or a symbol of every ISO and Windows Latin charset.
    beyond_latin: bool,
    guess: Option<&'static Encoding>,
}

impl Names {
    /// Adds a name to the evidence.
    pub(crate) fn learn(&mut self, name: &[u8]) {
        if str::from_utf8(name).is_err() {
            self.evidence.get_or_insert_with(Box::default).add(name);
        }
    }

    /// Decodes a name that has been [learnt](Self::learn).
    pub(crate) fn decode<'a>(&mut self, name: &'a [u8]) -> Cow<'a, str> {
        let Some(evidence) = &mut self.evidence else {
            return String::from_utf8_lossy(name);
        };
        match str::from_utf8(name) {
            // 陆 in GBK is also ½ in UTF-8. Such accidents seldom make a three-byte sequence.
            Ok(text) if !text.is_ascii() && name.iter().all(|&b| b < 0xE0) => {
                let guess = Some(evidence.guess()).filter(|guess| !guess.is_single_byte());
                guess
                    .and_then(|guess| {
                        guess.decode_without_bom_handling_and_without_replacement(name)
                    })
                    .unwrap_or(Cow::Borrowed(text))
            }
            Ok(text) => Cow::Borrowed(text),
            Err(_) if evidence.is_dos() => name
                .iter()
                .map(|&b| dos_letter(b).unwrap_or(char::REPLACEMENT_CHARACTER))
                .collect(),
            Err(_) => evidence.guess().decode_without_bom_handling(name).0,
        }
    }

    /// Decodes a name that has no neighbours. Each component of a path may have its own charset.
    pub(crate) fn decode_path(path: &[u8]) -> String {
        let mut names = Self::default();
        let components = path.split(|&b| b == b'/');
        components
            .clone()
            .for_each(|component| names.learn(component));
        components
            .map(|component| names.decode(component))
            .collect::<Vec<_>>()
            .join("/")
    }
}

impl Default for Evidence {
    fn default() -> Self {
        Self {
            detector: EncodingDetector::new(Iso2022JpDetection::Deny),
            size: 0,
            word_bytes: 0,
            high_bytes: 0,
            only_dos_letters: true,
            beyond_latin: false,
            guess: None,
        }
    }
}

impl Evidence {
    fn add(&mut self, name: &[u8]) {
        if self.size >= ENOUGH_EVIDENCE {
            return;
        }
        self.size += name.len();
        self.guess = None;
        self.detector.feed(name, false);
        self.detector.feed(b"\n", false);
        let words = name.split(|b| b.is_ascii() && !b.is_ascii_alphabetic());
        for word in words.filter(|word| !word.is_ascii()) {
            self.word_bytes += word.len();
            for &byte in word.iter().filter(|b| !b.is_ascii()) {
                self.high_bytes += 1;
                self.only_dos_letters &= dos_letter(byte).is_some();
                self.beyond_latin |= byte != DOS_SHARP_S;
            }
        }
    }

    /// Accents are a small share of `Jérôme`; in a double-byte charset half the bytes are high.
    fn is_dos(&self) -> bool {
        self.only_dos_letters && self.beyond_latin && self.high_bytes * 3 <= self.word_bytes
    }

    fn guess(&mut self) -> &'static Encoding {
        self.guess
            .get_or_insert_with(|| self.detector.guess(None, Utf8Detection::Deny))
    }
}

fn dos_letter(byte: u8) -> Option<char> {
    match byte {
        ..0x80 => Some(byte.into()),
        DOS_SHARP_S => Some('ß'),
        _ => DOS_LETTERS.chars().nth(usize::from(byte - 0x80)),
    }
}
