//! What the text of earlier games says about the charset of the next.

use super::Charset;
use super::choose::{Choice, rank};
use super::guess::{SAMPLE_LEN, guess, is_enough, sample};
use super::pairs::Pairs;
use super::reading::Reading;
use super::surprise::surprise;
use super::table::Width;

/// How many bits of [`surprise`] the earlier games make up for. A game whose text is likelier by
/// more than this in another charset is not taken to be in theirs.
const LEEWAY: usize = 2;

/// The latest text of a run of games that all seem to be in one charset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Values with a space after each, about [`SAMPLE_LEN`] bytes in all.
    text: Vec<u8>,
    charset: Option<Charset>,
}

impl Evidence {
    /// Whether a game's own guess is sure, and only says again what is well known.
    pub(crate) fn has_no_use_for(&self, own: Choice) -> bool {
        !own.is_thin && self.charset == Some(own.coding.charset) && self.text.len() > SAMPLE_LEN / 4
    }

    /// Takes a game's readings, the last being the one of its `own` guess. Gives a better guess, if
    /// there is one, with the reading that it needs.
    pub(crate) fn review<'r, 'a>(
        &mut self,
        readings: &'r [Reading<'a>],
        own: Choice,
    ) -> Option<(&'r Reading<'a>, Choice)> {
        let (reading, own_charset) = (readings.last()?, own.coding.charset);
        let own_text = sample(reading);
        let was_enough = self.charset.is_some_and(|c| is_enough(&[&self.text], c));
        if let Some(earlier) = self.charset {
            if own_text.decoded(earlier).eq(own_text.decoded(own_charset)) {
                self.add(&own_text);
                let is_thin = own.is_thin && !(was_enough && is_plausible(&own_text, own_charset));
                return Some((reading, Choice { is_thin, ..own }));
            }
            if own.is_thin && suits_script(&own_text, earlier, own_charset) {
                let mut pooled = self.clone();
                let charset = pooled.guess_with(&own_text);
                let fits = |other: &&Reading<'_>| {
                    let is_as_good =
                        other.faults <= reading.faults && other.values >= reading.values;
                    is_as_good && other.allows(charset) && other.fit(charset).is_exact()
                };
                let most = surprise(&own_text, own_charset) + LEEWAY;
                if let Some(other) = rank(readings).into_iter().find(fits)
                    && surprise(&sample(other), charset) <= most
                {
                    *self = pooled;
                    return Some((other, Choice::guessed(other.coding(charset), true)));
                }
            }
        }
        // One odd name must not undo what many games have shown.
        if own_charset != Charset::UTF_8 && !(own.is_thin && was_enough) {
            self.text.clear();
            self.add(&own_text);
            self.charset = Some(own_charset);
        }
        None
    }

    fn guess_with(&mut self, sample: &Reading<'_>) -> Charset {
        self.add(sample);
        let charset = guess(&Reading::faultless(&[], Pairs::None, vec![&self.text])).0;
        *self.charset.insert(charset)
    }

    fn add(&mut self, sample: &Reading<'_>) {
        if self.text.len() > SAMPLE_LEN * 3 / 4 {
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

/// Whether no other language makes more sense of the text. Korean `김철수` is also GBK `辫枚荐`.
fn is_plausible(sample: &Reading<'_>, charset: Charset) -> bool {
    let own = surprise(sample, charset);
    // The Latin charsets differ in a few letters, which only the earlier games can tell.
    let is_rival = |&other: &Charset| !(is_latin(other) && is_latin(charset));
    let mut rivals = Charset::all().filter(is_rival);
    sample.fit(charset).is_exact() && rivals.all(|other| own <= surprise(sample, other) + LEEWAY)
}

fn is_latin(charset: Charset) -> bool {
    charset.entry().width == Width::Latin
}

/// Whether `earlier` may replace `own`. Latin `Müller` is also valid GBK, and GBK `打劫` valid
/// Latin-1, but an accented letter nearly always has an ASCII letter beside it and a hanzi seldom.
fn suits_script(sample: &Reading<'_>, earlier: Charset, own: Charset) -> bool {
    let (mut in_words, mut all) = (0, 0);
    for text in sample.decoded(earlier) {
        for (at, c) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
            let around = at.saturating_sub(1)..text.len().min(at + c.len_utf8() + 1);
            in_words += usize::from(text.as_bytes()[around].iter().any(u8::is_ascii_alphabetic));
            all += 1;
        }
    }
    is_latin(earlier) == is_latin(own) || is_latin(earlier) == (in_words * 2 > all)
}
