//! What the text of earlier games says about the charset of the next.

use super::Charset;
use super::choose::Choice;
use super::guess::{SAMPLE_LEN, ask_chardetng, is_enough, sample};
use super::reading::Reading;
use super::table::Width;

/// The latest text of a run of games that all seem to be in one charset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Whole values with a space after each, up to twice [`SAMPLE_LEN`].
    text: Vec<u8>,
    charset: Option<Charset>,
}

impl Evidence {
    /// Takes the guess that was made from one game alone, and gives the best that can be made.
    pub(crate) fn review(&mut self, reading: &Reading<'_>, own: Choice) -> Choice {
        let sample = sample(reading);
        let own_charset = own.coding.charset;
        let earlier = self.charset.filter(|&charset| can_be_in(reading, charset));
        let agrees = |charset| sample.decoded(charset).eq(sample.decoded(own_charset));
        if let Some(charset) = earlier.filter(|&charset| agrees(charset)) {
            let is_thin = own.is_thin && !is_enough(&[&self.text], charset);
            self.add(&sample);
            return Choice { is_thin, ..own };
        }
        if own.is_thin
            && let Some(earlier) = earlier
            && suits_script(&sample, earlier, own_charset)
        {
            self.add(&sample);
            let pooled = ask_chardetng(&[&self.text]);
            if can_be_in(reading, pooled) {
                self.charset = Some(pooled);
                return Choice::guessed(reading.coding(pooled), true);
            }
        }
        // One odd name must not undo what many games have shown.
        if !own.is_thin || self.charset.is_none_or(|c| !is_enough(&[&self.text], c)) {
            self.text.clear();
            self.add(&sample);
            self.charset = Some(own_charset);
        }
        own
    }

    fn add(&mut self, sample: &Reading<'_>) {
        if self.text.len() > SAMPLE_LEN {
            // A space is never part of a character.
            let keep = self.text.len() - SAMPLE_LEN / 2;
            let space = self.text[keep..].iter().position(|&byte| byte == b' ');
            self.text.drain(..keep + space.unwrap_or_default());
        }
        for text in &sample.texts {
            self.text.extend_from_slice(text);
            self.text.push(b' ');
        }
    }
}

/// Whether the game would lex the same in `charset`, and decode with no damage.
fn can_be_in(reading: &Reading<'_>, charset: Charset) -> bool {
    let pairs = charset.pairs();
    let lexes_alike = pairs == reading.pairs || !pairs.matter_in(reading.game);
    reading.allows(charset) && lexes_alike && reading.fit(charset).is_exact()
}

/// Whether `earlier` may replace `own`. Latin `Müller` is also valid GBK, and GBK `打劫` valid
/// Latin-1, but an accented letter nearly always has an ASCII letter beside it and a hanzi seldom.
fn suits_script(sample: &Reading<'_>, earlier: Charset, own: Charset) -> bool {
    let is_latin = |charset: Charset| charset.entry().width == Width::Latin;
    let (mut in_words, mut all) = (0, 0);
    for text in &sample.texts {
        for at in (0..text.len()).filter(|&at| !text[at].is_ascii()) {
            let around = &text[at.saturating_sub(1)..text.len().min(at + 2)];
            in_words += usize::from(around.iter().any(u8::is_ascii_alphabetic));
            all += 1;
        }
    }
    is_latin(earlier) == is_latin(own) || is_latin(earlier) == (in_words * 2 > all)
}
