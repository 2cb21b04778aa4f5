//! The five events, and property names.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::Value;
use super::spelled::is_another_word;

/// One step through a game.
///
/// A game's outer parentheses are a variation too, so `(;AB[aa][bb])` gives `StartVariation`,
/// `Node`, `Property`, `Value`, `Value` and `EndVariation`. A game's main line is all that comes
/// before its first `EndVariation`.
// The payloads have no padding. The compiler copies padding piece by piece, which slows any loop that
// hands its events on by a third.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// `(`. A `Node` follows.
    StartVariation,
    /// `;`.
    Node,
    /// A property's name. At least one `Value` follows.
    Property(Ident<'a>),
    /// One value of the last property.
    Value(Value<'a>),
    /// `)`.
    EndVariation,
}

/// A property's name.
///
/// Old files spell names out, and only the capitals count: when recovering, `PlayerBlack` is
/// equal to `"PB"` and prints as `PB`. [`raw`](Self::raw) has the spelling. A name such as `MyNote`,
/// which has the capitals of a property and is another word, counts as it is written.
///
/// ```
/// let name = kifu::Ident::new("PlayerBlack").unwrap();
/// assert!(name == "PB");
/// assert_eq!(name.raw(), b"PlayerBlack");
/// ```
#[derive(Clone, Copy)]
pub struct Ident<'a> {
    /// At least one byte, and all [`is_in_name`].
    raw: &'a [u8],
    /// 1 if only its capitals count, and else 0. A `bool` would leave padding.
    long: usize,
}

impl<'a> Ident<'a> {
    /// Makes a name to write or build with; `None` unless it is ASCII letters and digits, which a
    /// `_` or a `-` may join.
    pub fn new(name: &'a str) -> Option<Self> {
        let valid = !name.is_empty() && name_len(name.as_bytes()) == name.len();
        valid.then(|| Self::lenient(name.as_bytes()))
    }

    #[inline(always)]
    pub(crate) fn from_parts(raw: &'a [u8], long: bool) -> Self {
        Self {
            raw,
            long: long.into(),
        }
    }

    #[inline]
    pub(crate) fn lenient(raw: &'a [u8]) -> Self {
        let long = raw.iter().any(u8::is_ascii_lowercase)
            && raw.iter().any(u8::is_ascii_uppercase)
            && raw.iter().all(u8::is_ascii_alphanumeric)
            && !is_another_word(raw);
        Self {
            raw,
            long: long.into(),
        }
    }

    #[inline]
    pub(crate) fn is_long(&self) -> bool {
        self.long != 0
    }

    /// Whether its value is free text, which may hold anything.
    pub(crate) fn is_comment(&self) -> bool {
        *self == "C" || *self == "GC"
    }

    /// The name as written.
    #[inline]
    pub fn raw(&self) -> &'a [u8] {
        self.raw
    }

    /// The name that counts. It borrows, unless it is spelled out.
    pub fn name(&self) -> Cow<'a, str> {
        match self.name_bytes() {
            Cow::Borrowed(name) => String::from_utf8_lossy(name),
            Cow::Owned(name) => name.into_iter().map(char::from).collect(),
        }
    }

    /// [`name`](Self::name) as bytes, which is quicker to `match` on.
    #[inline]
    pub fn name_bytes(&self) -> Cow<'a, [u8]> {
        if self.is_long() {
            Cow::Owned(shorten(self.raw))
        } else {
            Cow::Borrowed(self.raw)
        }
    }

    #[inline]
    fn is(&self, name: &[u8]) -> bool {
        if self.is_long() {
            shorten(self.raw) == name
        } else {
            self.raw == name
        }
    }
}

/// Programs make up names such as `MY_W` and `X-RATING`, whose ends must not pass for `W` or the like.
#[inline]
pub(crate) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// The length of the name that `bytes` starts with, or 0. Dashes before one are no part of it.
#[inline]
pub(crate) fn name_len(bytes: &[u8]) -> usize {
    match bytes.first() {
        Some(first) if first.is_ascii_alphanumeric() => {
            bytes.iter().take_while(|&&byte| is_in_name(byte)).count()
        }
        _ => 0,
    }
}

#[cold]
fn shorten(name: &[u8]) -> Vec<u8> {
    name.iter()
        .copied()
        .filter(|byte| !byte.is_ascii_lowercase())
        .collect()
}

impl PartialEq for Ident<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.name_bytes())
    }
}

impl Eq for Ident<'_> {}

impl PartialEq<str> for Ident<'_> {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.is(other.as_bytes())
    }
}

impl PartialEq<&str> for Ident<'_> {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self.is(other.as_bytes())
    }
}

impl Hash for Ident<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name_bytes().hash(state);
    }
}

impl fmt::Display for Ident<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Ident<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
