//! Finding part of a player's name, however it is accented, hyphenated or spaced.

use std::cmp::Ordering;

use kifu::Color;
use unicode_normalization::UnicodeNormalization;

/// Lower-case letters that Unicode does not take apart, and what is typed in their place.
#[rustfmt::skip]
const PLAIN: [(char, &str); 13] = [
    ('æ', "ae"), ('đ', "d"), ('ð', "d"), ('ħ', "h"), ('ı', "i"), ('ł', "l"), ('ø', "o"), ('œ', "oe"),
    ('ß', "ss"), ('þ', "th"), ('ς', "σ"), ('’', "'"), ('‘', "'"),
];

#[derive(Clone, Debug)]
pub(crate) enum PartOfName {
    Folded(String),
    /// Nothing but what folding drops, such as `-`, which would otherwise be in every name.
    Literal(String),
}

impl PartOfName {
    pub(crate) fn new(part: &str) -> Self {
        match fold(part) {
            folded if folded.is_empty() => Self::Literal(part.to_owned()),
            folded => Self::Folded(folded),
        }
    }

    pub(crate) fn is_all_of(&self, name: &str) -> bool {
        match self {
            Self::Folded(part) => fold(name) == *part,
            Self::Literal(part) => name == part,
        }
    }

    /// The colour of the player who is meant. If both names hold the part, as Ann's and Anna's do, it
    /// is known only when just one is the whole of it.
    pub(crate) fn side(&self, black: &str, white: &str) -> Option<Color> {
        let fit = |name| self.is_in(name).then(|| self.is_all_of(name));
        match fit(black).cmp(&fit(white)) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        }
    }

    pub(crate) fn is_in(&self, name: &str) -> bool {
        match self {
            Self::Folded(part) => fold(name).contains(part),
            Self::Literal(part) => name.contains(part),
        }
    }
}

/// The name without its letter case, accents, hyphens and spaces.
pub(crate) fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    if name.is_ascii() {
        folded.extend(name.chars().filter(|&c| !is_dropped(c)));
        folded.make_ascii_lowercase();
        return folded;
    }
    // Hangul and kana are put together again, or 이세 would be found in 이센.
    let letters = name.nfkd().flat_map(char::to_lowercase);
    for letter in letters.filter(|&c| !is_dropped(c)).nfc() {
        match PLAIN.iter().find(|(known, _)| *known == letter) {
            Some((_, plain)) => folded.push_str(plain),
            None => folded.push(letter),
        }
    }
    folded
}

/// Spaces, hyphens, the dots that part names in Chinese and Japanese, and the accents of Latin,
/// Greek and Cyrillic.
fn is_dropped(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '-' | '\u{ad}' | '\u{2010}'..='\u{2015}' | '−' | '·' | '・' | '\u{300}'..='\u{36f}'
        )
}
