//! The ways in which people and programs spell results and annotations.

use crate::{Color, Glyph, Outcome};

const OUTCOMES: &[(&str, Outcome)] = &[
    ("1-0", Outcome::Win(Color::White)),
    ("0-1", Outcome::Win(Color::Black)),
    ("1/2-1/2", Outcome::Draw),
    ("*", Outcome::Unknown),
    ("1–0", Outcome::Win(Color::White)),
    ("0–1", Outcome::Win(Color::Black)),
    ("1/2–1/2", Outcome::Draw),
    ("½-½", Outcome::Draw),
    ("½–½", Outcome::Draw),
    ("1/2", Outcome::Draw),
];

/// Symbols and their glyphs. The first symbol for a glyph is the usual one, and a symbol comes
/// before any other that it begins with.
pub(super) const GLYPHS: &[(&str, u8)] = &[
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

/// What may stand among the moves and says nothing new.
const FILLERS: &[&str] = &["e.p.", "e.p", "ep", "…", "\u{a0}", "\u{feff}", "+", "#"];

/// The length of `word` if `bytes` begin with it, in UTF-8 or Latin-1, and not with a longer word.
#[inline]
fn match_word(bytes: &[u8], word: &str) -> Option<usize> {
    let first = *bytes.first()?;
    if first.is_ascii() && first != word.as_bytes()[0] {
        return None;
    }
    let in_latin_1 = || {
        let mut stored = bytes.iter().map(|&byte| char::from(byte));
        (word.chars().all(|c| stored.next() == Some(c))).then(|| word.chars().count())
    };
    let len = match bytes.starts_with(word.as_bytes()) {
        true => word.len(),
        false => in_latin_1()?,
    };
    let runs_on = word.ends_with(char::is_alphanumeric)
        && bytes.get(len).is_some_and(u8::is_ascii_alphanumeric);
    (!runs_on).then_some(len)
}

/// The result at the start of `bytes`, and its length.
pub(super) fn outcome(bytes: &[u8]) -> Option<(Outcome, usize)> {
    (OUTCOMES.iter()).find_map(|&(word, outcome)| Some((outcome, match_word(bytes, word)?)))
}

/// The annotation symbol at the start of `bytes`, and its length.
pub(super) fn glyph(bytes: &[u8]) -> Option<(Glyph, usize)> {
    (GLYPHS.iter()).find_map(|&(word, number)| Some((Glyph::new(number), match_word(bytes, word)?)))
}

/// The length of the filler at the start of `bytes`.
pub(super) fn filler(bytes: &[u8]) -> Option<usize> {
    FILLERS.iter().find_map(|word| match_word(bytes, word))
}
