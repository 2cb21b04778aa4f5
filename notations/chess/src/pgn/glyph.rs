//! Annotations, and their symbols.

use std::fmt;

use super::spelling::match_word;

/// Symbols and their glyphs. The first symbol for a glyph is the usual one, and a symbol comes
/// before any other that it begins with.
const GLYPHS: &[(&str, u8)] = &[
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("=", 10),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+--", 20),
    ("+-", 18),
    ("+−", 18),
    ("-+", 19),
    ("−+", 19),
    ("--+", 21),
    ("N", 146),
    ("D", 201),
];

/// A numeric annotation glyph. It displays as `$1`.
///
/// ```
/// assert_eq!(kifu_chess::Glyph::new(14).symbol(), Some("+="));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph(u8);

impl Glyph {
    /// The glyph with that number.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The number: 1 for `!`, 2 for `?`, and so on.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The usual symbol, such as `!?`, if there is one.
    pub fn symbol(self) -> Option<&'static str> {
        let row = GLYPHS.iter().find(|row| row.1 == self.0)?;
        Some(row.0)
    }

    /// The symbol at the start of `bytes`, and its length.
    pub(super) fn scan(bytes: &[u8]) -> Option<(Self, usize)> {
        (GLYPHS.iter()).find_map(|&(word, number)| Some((Self(number), match_word(bytes, word)?)))
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}
