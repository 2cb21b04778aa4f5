//! Which characters other programs find in the charset that a `CA` names.
//!
//! kifu reads a name as the superset that programs really write, but others take it at its word:
//! for them `喆` is no character of GB2312, nor `€` of ISO-8859-1. The table has the codes that
//! Python's codecs or glibc's iconv refuse under each name, or read as another character.

use std::ops::RangeInclusive;

use super::Charset;
use super::coding::{Coding, Escapes};
use super::table::Width;

/// The part of a charset that goes by one name.
#[derive(Clone, Copy)]
pub(crate) struct Repertoire {
    /// The least second byte of a character. The extensions of the EUC charsets have lower ones.
    least_trail: u8,
    /// Bytes, and pairs of bytes with the first one high.
    lacks: Codes,
}

type Codes = &'static [RangeInclusive<u16>];

const ALL: Codes = &[];
const C1: Codes = &[0x80..=0x9F];

/// A charset, the parts of the names that a row is for, the least second byte, and what it lacks.
/// The first row that fits counts, so the last of a charset is for all its other names.
#[rustfmt::skip]
const NAMED: [(&str, &[&str], u8, Codes); 20] = [
    ("ISO-8859-1", &["1252"], 0, ALL),
    ("ISO-8859-1", &["ascii", "x3"], 0, &[0x80..=0xFF]),
    ("ISO-8859-1", &[""], 0, C1),
    ("GBK", &["18030"], 0x30, &[
        0x80..=0x80, 0xA3A0..=0xA3A0, 0xA6D9..=0xA6DF, 0xA6EC..=0xA6ED, 0xA6F3..=0xA6F3,
        0xA8BC..=0xA8BC, 0xFE50..=0xFEA0,
    ]),
    ("GBK", &["gbk", "936"], 0x40, &[
        0x80..=0x80, 0xA2E3..=0xA2E3, 0xA3A0..=0xA3A0, 0xA6D9..=0xA6DF, 0xA6EC..=0xA6ED,
        0xA6F3..=0xA6F3, 0xA8BC..=0xA8BC, 0xA8BF..=0xA8BF, 0xA989..=0xA995, 0xFE50..=0xFEA0,
    ]),
    ("GBK", &[""], 0xA1, &[
        0x80..=0xA0FE, 0xA1A4..=0xA1A4, 0xA1AA..=0xA1AA, 0xA2A1..=0xA2AA, 0xA2E3..=0xA2E3,
        0xA6D9..=0xA6F5, 0xA8BB..=0xA8C0,
    ]),
    ("Big5", &["950"], 0x40, &[0x80..=0xA0FE, 0xA3C0..=0xA3E0, 0xC6A1..=0xC8FE, 0xF9FE..=0xFEFE]),
    // Programs disagree on too much of HKSCS for it to count.
    ("Big5", &[""], 0x40, &[
        0x80..=0xA0FE, 0xA145..=0xA145, 0xA14E..=0xA14E, 0xA15A..=0xA15A, 0xA1C2..=0xA1C3,
        0xA1C5..=0xA1C5, 0xA1E3..=0xA1E3, 0xA1F2..=0xA1F3, 0xA1FE..=0xA242, 0xA244..=0xA244,
        0xA246..=0xA247, 0xA2CC..=0xA2CE, 0xA3C0..=0xA3E1, 0xC6A1..=0xC8FE, 0xF9D6..=0xFEFE,
    ]),
    ("Shift_JIS", &["932", "31j"], 0x40, ALL),
    ("Shift_JIS", &[""], 0x40, &[
        0x815C..=0x815C, 0x815F..=0x8161, 0x817C..=0x817C, 0x8191..=0x8192, 0x81CA..=0x81CA,
        0x8740..=0x879C, 0xED40..=0xFCFC,
    ]),
    ("EUC-JP", &[""], 0xA1, JIS_X_0208),
    ("ISO-2022-JP", &[""], 0xA1, JIS_X_0208),
    ("EUC-KR", &["949", "uhc"], 0x41, ALL),
    ("EUC-KR", &[""], 0xA1, &[0x80..=0xA0FE, 0xA4D4..=0xA4D4]),
    ("windows-874", &["620", "8859"], 0, &[0x80..=0xA0]),
    ("windows-1254", &["8859", "latin", "l5", "148"], 0, C1),
    ("windows-1255", &[""], 0, &[0xCA..=0xCA]),
    ("KOI8-U", &[""], 0, &[0xAE..=0xAE, 0xBE..=0xBE]),
    ("macintosh", &[""], 0, &[0xC6..=0xC6, 0xF0..=0xF0]),
    ("mac-cyrillic", &[""], 0, &[0xFF..=0xFF]),
];

/// By its codes in EUC-JP.
#[rustfmt::skip]
const JIS_X_0208: Codes = &[
    0xA1C1..=0xA1C2, 0xA1DD..=0xA1DD, 0xA1F1..=0xA1F2, 0xA2CC..=0xA2CC, 0xADA1..=0xADFC,
    0xF9A1..=0xFCFE,
];

impl Repertoire {
    /// What `label` stands for if it names `charset`, and else what the charset's usual name does.
    pub(crate) fn of(charset: Charset, label: &str) -> Self {
        let names_it = Charset::from_name(label) == Some(charset);
        let label = if names_it { label } else { charset.name() }.to_ascii_lowercase();
        let row = NAMED.iter().find(|(name, parts, ..)| {
            *name == charset.name() && parts.iter().any(|part| label.contains(part))
        });
        let (least_trail, lacks) = row.map_or((0, ALL), |row| (row.2, row.3));
        Self { least_trail, lacks }
    }

    /// Whether other programs read a value's bytes as kifu does.
    pub(crate) fn holds(self, raw: &[u8], coding: Coding) -> bool {
        let text = || coding.to_utf8(raw);
        // No standard has these, though kifu reads a charset's unassigned codes as them.
        let is_unassigned = |c| matches!(c, '\u{80}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}');
        match coding.charset.entry().width {
            Width::Utf8 => true,
            _ if text().contains(is_unassigned) => false,
            Width::Shifted => (Charset::EUC_JP.encode(&text()))
                .is_some_and(|bytes| self.has_codes(&bytes, Charset::EUC_JP)),
            _ if coding.escapes == Escapes::Bytes => {
                self.has_codes(&coding.rejoin(raw), coding.charset)
            }
            _ => self.has_codes(raw, coding.charset),
        }
    }

    fn has_codes(self, mut bytes: &[u8], charset: Charset) -> bool {
        let is_double = matches!(charset.entry().width, Width::Double(_));
        while let [first, rest @ ..] = bytes {
            let is_lead = is_double && charset.goes_on_after(bytes, false);
            let code;
            (code, bytes) = match rest {
                [second, ..] if is_lead && *second < self.least_trail => return false,
                [second, rest @ ..] if is_lead => (u16::from_be_bytes([*first, *second]), rest),
                _ => (u16::from(*first), rest),
            };
            if self.lacks.iter().any(|codes| codes.contains(&code)) {
                return false;
            }
        }
        true
    }
}
