//! Text that fits its charset and is still nonsense in it.
//!
//! Some editors write `CA[ISO-8859-1]` into every file, and any bytes fit that. Reading believes them,
//! since asking would cost every game its time. But before such text is converted, it is asked.

use super::choose::Choice;
use super::guess::{guess, sample};
use super::reading::Reading;
use super::surprise::surprise;
use super::table::Width;
use super::utf8::{is_utf8, may_be_utf8_by_chance};
use super::{Charset, CharsetRule};

/// Whether some of a game's `texts` are surely in another charset than the one that was chosen.
pub(crate) fn is_belied<'a>(choice: Choice, texts: impl Iterator<Item = &'a [u8]>) -> bool {
    let charset = choice.coding.charset;
    if charset == Charset::UTF_8 || choice.rule == CharsetRule::Override {
        return false;
    }
    let texts: Vec<_> = texts.filter(|text| !text.is_ascii()).collect();
    let is_pasted = |text: &&[u8]| text.len() >= 6 && is_utf8(text) && !may_be_utf8_by_chance(text);
    if texts.iter().any(is_pasted) {
        return true;
    }
    let reading = sample(&Reading::faultless(&[], choice.coding.pairs(), texts));
    let (guessed, is_thin) = guess(&reading);
    // The Latin charsets differ in too few letters for a guess to count against a `CA`.
    let is_latin = |charset: Charset| charset.entry().width == Width::Latin;
    !is_thin && !is_latin(guessed) && surprise(&reading, guessed) < surprise(&reading, charset)
}
