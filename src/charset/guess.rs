//! Guessing a legacy charset from the text.
//!
//! chardetng is made for web pages. A game record often has no text but two names, and one
//! character cut in half makes chardetng rule the right charset out. In those two cases it
//! gets a second opinion:
//! in the right charset, much of the text is characters that game records are full of.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Charset;
use super::reading::{Fit, Reading};
use super::table::Width;

/// How much text is looked at, in bytes.
pub(super) const SAMPLE_LEN: usize = 2048;

/// With fewer bytes than this outside ASCII, chardetng's answer is a guess to warn of. Latin
/// charsets have the words around each accent to go by, but differ in only a few letters.
const ENOUGH_LATIN: usize = 12;
const ENOUGH_OTHER: usize = 24;

/// So many characters of the vocabulary make a guess sure, however short the text.
const ENOUGH_FAMILIAR: usize = 3;

/// Words of Go, common surnames, and the commonest characters of each language.
pub(super) const VOCABULARY: [&str; 4] = [
    // Simplified Chinese
    "黑白胜负盘目子段级棋围局手贴让先赛杯届期轮战第年月日中国本韩名人初一二三四五六七八九十半\
     的是不了在有这好大也，。王李张刘陈杨黄赵周吴徐孙马朱胡林何郭高罗郑梁谢宋唐许邓曹常古柯聂江范",
    // Traditional Chinese
    "勝負盤級圍貼讓賽盃屆輪戰國韓這為張劉陳楊黃趙吳孫馬羅鄭謝許蕭蔡",
    // Japanese
    "黒押碁番回戦決因坊聖院、のはにがをとでしたていなちかるすコミ田山藤川井木野村小佐加武宮坂橋郎太",
    // Korean
    "흑백승단급집불계반바둑기전배회대국선결수이은는을를의가에다한김박최정강조윤장임신서원호훈창세진민영현",
];

/// One bit for each character of the Basic Multilingual Plane.
static FAMILIAR: LazyLock<[u64; 1024]> = LazyLock::new(|| {
    let mut bits = [0; 1024];
    for c in VOCABULARY.iter().flat_map(|words| words.chars()) {
        bits[c as usize / 64] |= 1 << (c as usize % 64);
    }
    bits
});

/// Gives the likeliest charset, and whether the text is too short to be sure of it.
pub(super) fn guess(reading: &Reading<'_>) -> (Charset, bool) {
    let sample = sample(reading);
    let mut votes: Vec<_> = Charset::double_byte()
        .map(|charset| (familiar(&sample, charset), charset))
        .collect();
    votes.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let ((most, favourite), (second, _)) = (votes[0], votes[1]);
    // chardetng is by far the slower, and has nothing to add to a clear vote.
    if most >= 8 && most >= 3 * second {
        return (favourite, false);
    }
    let guess = ask_chardetng(&sample.texts);
    let is_enough = is_enough(&sample.texts, guess);
    if guess == favourite {
        return (guess, !is_enough && most < ENOUGH_FAMILIAR.max(2 * second));
    }
    let for_guess = votes
        .iter()
        .find(|vote| vote.1 == guess)
        .map_or(0, |vote| vote.0);
    let is_ruled_out = || !sample.fit(favourite).is_exact();
    if most >= 2.max(2 * for_guess) && (!is_enough || is_ruled_out()) {
        (favourite, true)
    } else {
        (guess, !is_enough || most > for_guess)
    }
}

/// Whether chardetng can be relied on to tell `charset` from so much text.
pub(super) fn is_enough(texts: &[&[u8]], charset: Charset) -> bool {
    let enough = match charset.entry().width {
        Width::Latin => ENOUGH_LATIN,
        _ => ENOUGH_OTHER,
    };
    let bytes = texts.iter().copied().flatten();
    bytes.filter(|byte| !byte.is_ascii()).nth(enough).is_some()
}

/// The reading with only the first of its text.
pub(super) fn sample<'a>(reading: &Reading<'a>) -> Reading<'a> {
    let mut room = SAMPLE_LEN;
    let texts = reading.texts.iter().filter_map(|text| {
        // A long comment may have its first accent anywhere. Keep the word that leads up to it.
        let first = text.iter().position(|byte| !byte.is_ascii())?;
        let text = &text[first.saturating_sub(16)..];
        // Half a character would rule its charset out, so a run of such bytes is cut to pairs.
        let mut len = text.len().min(room);
        if len < text.len() {
            len -= text[..len]
                .iter()
                .rev()
                .take_while(|b| !b.is_ascii())
                .count()
                % 2;
        }
        room = room.saturating_sub(text.len());
        (len > 0).then(|| &text[..len])
    });
    Reading {
        texts: texts.collect(),
        ..*reading
    }
}

/// Counts the characters in the vocabulary; 0 if they are few enough to be chance.
fn familiar(sample: &Reading<'_>, charset: Charset) -> usize {
    let bits = &*FAMILIAR;
    let is_familiar = |c: usize| {
        bits.get(c / 64)
            .is_some_and(|word| word >> (c % 64) & 1 == 1)
    };
    let (mut fit, mut count) = (Fit::default(), 0);
    for text in sample.decoded(charset) {
        fit.add(&text);
        count += text.chars().filter(|&c| is_familiar(c as usize)).count();
    }
    if fit.is_close() && count * 5 >= fit.characters {
        count
    } else {
        0
    }
}

pub(super) fn ask_chardetng(texts: &[&[u8]]) -> Charset {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for text in texts {
        detector.feed(text, false);
        detector.feed(b" ", false);
    }
    let encoding = detector.guess(None, Utf8Detection::Deny);
    Charset::all()
        .find(|charset| charset.entry().encoding == encoding)
        .unwrap_or(Charset::LATIN_1)
}
