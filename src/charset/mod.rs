//! Charsets: what they are called, and which one a game is in.

#[cfg(feature = "charsets")]
pub(crate) mod belied;
pub(crate) mod choose;
pub(crate) mod coding;
mod convert;
pub(crate) mod declared;
#[cfg(feature = "charsets")]
pub(crate) mod evidence;
#[cfg(feature = "charsets")]
mod guess;
pub(crate) mod pairs;
pub(crate) mod reading;
pub(crate) mod repertoire;
#[cfg(feature = "charsets")]
mod surprise;
mod table;
pub(crate) mod utf8;

use std::borrow::Cow;
use std::fmt;

use pairs::{ESC, Pairs, has_shift, shifts_out};
use table::{CHARSETS, Entry, Width};

/// A character encoding that a game can be in.
///
/// ```
/// let charset = kifu::Charset::from_name("cp932").unwrap();
/// assert_eq!(charset.name(), "Shift_JIS");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Charset(u32);

/// The rule that chose a game's charset. The first that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CharsetRule {
    /// The caller named it in [`Options::charset`](crate::Options::charset).
    Override,
    /// A BOM stands before the game, or the stream is UTF-16.
    Bom,
    /// The game is valid UTF-8, as plain ASCII is, and not so by chance under another `CA`.
    ValidUtf8,
    /// `CA` names it, and the bytes fit.
    Declared,
    /// Enough of the game is UTF-8 for the rest to be damage.
    DamagedUtf8,
    /// The text looks like a language written in it.
    Detected,
    /// Nothing speaks against Latin-1, which FF\[4\] prescribes.
    Default,
}

impl Charset {
    /// UTF-8.
    pub const UTF_8: Self = Self(0);
    pub(crate) const LATIN_1: Self = Self(1);
    const GBK: Self = Self(2);
    const SHIFT_JIS: Self = Self(4);
    const EUC_JP: Self = Self(5);
    pub(crate) const ISO_2022_JP: Self = Self(33);

    /// Finds a charset by a registered name, or by one that people write in `CA`, such as `sjis`.
    ///
    /// UTF-16 is not among them: a [`GameReader`](crate::GameReader) knows it by its first bytes.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::from_bytes(name.as_bytes())
    }

    pub(crate) fn from_bytes(name: &[u8]) -> Option<Self> {
        table::index_of(name).map(|index| Self(index as u32))
    }

    /// The usual name, such as `UTF-8` or `Shift_JIS`.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// Converts any bytes to text. What cannot be decoded becomes U+FFFD.
    ///
    /// This is for showing a piece of a game as it is written. For a value, use
    /// [`Value::text`](crate::Value::text).
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if self == Self::UTF_8 {
            String::from_utf8_lossy(bytes)
        } else {
            self.decode_legacy(bytes)
        }
    }

    #[cfg(feature = "charsets")]
    fn decode_legacy(self, bytes: &[u8]) -> Cow<'_, str> {
        let encoding = self.entry().encoding;
        if self != Self::ISO_2022_JP {
            return encoding.decode_without_bom_handling(bytes).0;
        }
        let bytes = self.with_ascii_shifts(bytes);
        Cow::Owned(encoding.decode_without_bom_handling(&bytes).0.into_owned())
    }

    /// In ISO-2022-JP, old programs shift back to JIS-Roman, which has `¥` where SGF needs its `\`.
    #[cfg(feature = "charsets")]
    fn with_ascii_shifts(self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for at in 2..bytes.len() {
            if self == Self::ISO_2022_JP && bytes[at - 2..=at] == [ESC, b'(', b'J'] {
                bytes[at] = b'B';
            }
        }
        bytes
    }

    #[cfg(not(feature = "charsets"))]
    fn decode_legacy(self, bytes: &[u8]) -> Cow<'_, str> {
        let decode = |&byte| {
            if self.can_decode(&[byte]) {
                char::from(byte)
            } else {
                '\u{FFFD}'
            }
        };
        bytes.iter().map(decode).collect()
    }

    /// Whether this build has the tables that these bytes need.
    pub(crate) fn can_decode(self, bytes: &[u8]) -> bool {
        let is_code_point = |&byte: &u8| byte < 0x80 || (self == Self::LATIN_1 && byte >= 0xA0);
        cfg!(feature = "charsets")
            || self == Self::UTF_8
            || (bytes.iter().all(is_code_point) && !has_shift(bytes))
    }

    pub(crate) fn pairs(self) -> Pairs {
        match self.entry().width {
            Width::Double(pairs) => pairs,
            Width::Shifted => Pairs::Iso2022,
            _ => Pairs::None,
        }
    }

    /// Whether a character can go on after the first of `bytes`, given whether one could before it.
    fn goes_on_after(self, bytes: &[u8], before: bool) -> bool {
        match self.entry().width {
            Width::Utf8 => !bytes[0].is_ascii(),
            Width::Double(Pairs::None) => !before && !bytes[0].is_ascii(),
            Width::Shifted if bytes[0] == ESC => shifts_out(bytes),
            Width::Shifted => before,
            _ => !before && self.pairs().is_lead(bytes[0]),
        }
    }

    /// Whether a character can go on with this byte.
    fn can_continue(self, byte: u8) -> bool {
        match self.entry().width {
            Width::Utf8 => byte & 0xC0 == 0x80,
            Width::Double(Pairs::None) => !byte.is_ascii(),
            Width::Shifted => byte.is_ascii_graphic(),
            _ => byte >= 0x40,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..CHARSETS.len() as u32).map(Self)
    }

    /// The Chinese, Japanese and Korean charsets.
    fn double_byte() -> impl Iterator<Item = Self> {
        Self::all().filter(|charset| matches!(charset.entry().width, Width::Double(_)))
    }

    fn entry(self) -> &'static Entry {
        &CHARSETS[self.0 as usize]
    }
}

/// As its name.
#[cfg(feature = "serde")]
impl serde::Serialize for Charset {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Charset {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let unknown = || serde::de::Error::custom(format_args!("no charset is named {name:?}"));
        Self::from_name(&name).ok_or_else(unknown)
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
