//! Finds the fixed words of movetext, in UTF-8 or Latin-1.

/// What may stand among the moves and says nothing new.
const FILLERS: &[&str] = &["e.p.", "e.p", "ep", "…", "\u{a0}", "\u{feff}", "+", "#"];

/// The length of `word` if `bytes` begin with it, in UTF-8 or Latin-1, and not with a longer word.
#[inline]
pub(super) fn match_word(bytes: &[u8], word: &str) -> Option<usize> {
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

/// The length of the filler at the start of `bytes`.
pub(super) fn filler(bytes: &[u8]) -> Option<usize> {
    FILLERS.iter().find_map(|word| match_word(bytes, word))
}
