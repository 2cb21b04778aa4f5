//! The rules that choose a game's charset, and with it the way its bytes are read.

use std::cmp::Reverse;

use super::coding::Coding;
use super::declared::{declaration, declared_legacy};
use super::pairs::{Pairs, has_shift};
use super::reading::Reading;
use super::utf8::{Damaged, is_damaged_utf8, is_utf8, makes_no_word, may_be_utf8_by_chance};
use super::{Charset, CharsetRule};

/// A charset that is settled before the game is looked at, and the rule that settled it.
pub(crate) type Preset = Option<(Charset, CharsetRule)>;

/// A game's charset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) coding: Coding,
    pub(crate) rule: CharsetRule,
    /// Whether it is a guess from too little text to be sure.
    pub(crate) is_thin: bool,
    /// Whether it would be one without the games before it. Those settle a reading, but no writing.
    pub(crate) is_thin_alone: bool,
}

impl Choice {
    fn by_rule(coding: Coding, rule: CharsetRule) -> Self {
        Self {
            coding,
            rule,
            is_thin: false,
            is_thin_alone: false,
        }
    }

    /// The choice for a game whose `CA` names the charset that it is written in.
    pub(crate) fn declared(coding: Coding) -> Self {
        Self::by_rule(coding, CharsetRule::Declared)
    }

    pub(crate) fn guessed(coding: Coding, is_thin: bool) -> Self {
        let rule = match coding.charset {
            Charset::LATIN_1 => CharsetRule::Default,
            _ => CharsetRule::Detected,
        };
        Self {
            coding,
            rule,
            is_thin,
            is_thin_alone: is_thin,
        }
    }

    /// The choice for a game with no bytes that could tell charsets apart.
    #[inline]
    pub(crate) fn for_ascii(preset: Preset) -> Self {
        let (charset, rule) = preset.unwrap_or((Charset::UTF_8, CharsetRule::ValidUtf8));
        Self::by_rule(Coding::new(charset, Pairs::None), rule)
    }
}

/// The ways to pair bytes that could be right for `bytes`, and would lex them differently.
pub(crate) fn rival_pairs(bytes: &[u8], preset: Preset) -> impl Iterator<Item = Pairs> {
    let is_possible = move |pairs| preset.is_none_or(|(charset, _)| charset.pairs() == pairs);
    [Pairs::ShiftJis, Pairs::Chinese, Pairs::Iso2022]
        .into_iter()
        .filter(move |&pairs| is_possible(pairs) && pairs.matter_in(bytes))
}

/// Applies the rules that need no lexer, if they settle the matter. `text` is what `after_ascii`
/// gives for the game.
pub(crate) fn obvious(game: &[u8], text: Option<&[u8]>, preset: Preset) -> Option<Choice> {
    if let Some((charset, rule)) = preset {
        let choice = Choice::by_rule(Coding::new(charset, Pairs::None), rule);
        return (charset.pairs() == Pairs::None).then_some(choice);
    }
    let Some(text) = text else {
        return (!has_shift(game)).then_some(Choice::for_ascii(None));
    };
    if is_utf8(text) {
        return Some(for_valid_utf8(game, text));
    }
    let is_damaged = declared_legacy(game).is_none() && is_damaged_utf8(text) == Damaged::Yes;
    is_damaged.then_some(Choice::by_rule(Coding::UTF_8, CharsetRule::DamagedUtf8))
}

/// Short legacy text can be valid UTF-8 by chance: GBK `谢伟` is also `лΰ`. Then a `CA` in which it
/// is letters is believed, and with no `CA`, UTF-8 that makes no word is only a guess.
fn for_valid_utf8(game: &[u8], text: &[u8]) -> Choice {
    if cfg!(feature = "charsets") && may_be_utf8_by_chance(text) {
        let is_letter = |c: char| c.is_ascii() || c.is_alphabetic();
        let is_letters = |charset: &Charset| charset.decode(game).chars().all(is_letter);
        if let Some(charset) = declared_legacy(game).filter(is_letters) {
            return Choice::by_rule(Coding::new(charset, Pairs::None), CharsetRule::Declared);
        }
        if makes_no_word(text) && declaration(game).is_none() {
            return Choice::guessed(Coding::UTF_8, true);
        }
    }
    Choice::by_rule(Coding::UTF_8, CharsetRule::ValidUtf8)
}

/// Chooses among the readings of a game, of which there must be one at least.
pub(crate) fn choose<'r, 'a>(
    readings: &'r [Reading<'a>],
    preset: Preset,
) -> (&'r Reading<'a>, Choice) {
    let ranked = rank(readings);
    let (reading, mut choice) = choose_from_ranked(&ranked, preset).unwrap_or_else(|| {
        let coding = Coding::stepping_over(ranked[0].pairs);
        (ranked[0], Choice::guessed(coding, true))
    });
    // Byte by byte, Big5 `GN[成功] junk ;B[ac]` is one faultless value. So it is read, but not converted.
    let has_more_values = |other: &Reading<'_>| {
        other.pairs == choice.coding.charset.pairs() && other.values > reading.values
    };
    let may_hide_values = preset.is_none() && readings.iter().any(has_more_values);
    choice.is_thin_alone |= may_hide_values;
    (reading, choice)
}

/// The best first.
pub(super) fn rank<'r, 'a>(readings: &'r [Reading<'a>]) -> Vec<&'r Reading<'a>> {
    // A tie means a `\` in mid-text. It is part of a character, unless the writer escaped them all.
    let mut ranked: Vec<_> = readings.iter().collect();
    ranked.sort_by_cached_key(|reading| {
        let tie = match reading.pairs {
            Pairs::None => 1,
            pairs if pairs.all_escaped(reading.game) => 2,
            _ => 0,
        };
        (score(reading), tie, reading.pairs as u8)
    });
    ranked
}

fn choose_from_ranked<'r, 'a>(
    ranked: &[&'r Reading<'a>],
    preset: Preset,
) -> Option<(&'r Reading<'a>, Choice)> {
    let best_for = |charset| ranked.iter().copied().find(|one| one.allows(charset));
    let pick = |charset, rule| {
        let reading = best_for(charset)?;
        Some((reading, Choice::by_rule(reading.coding(charset), rule)))
    };
    let game = ranked[0].game;
    if let Some((charset, rule)) = preset {
        return pick(charset, rule);
    }
    let declared = declared_legacy(game);
    if game.is_ascii() {
        let charset = Charset::ISO_2022_JP;
        let fits = has_shift(game) && best_for(charset)?.fit(charset).is_close();
        return match (fits, declared == Some(charset)) {
            (true, true) => pick(charset, CharsetRule::Declared),
            (true, false) => pick(charset, CharsetRule::Detected),
            (false, _) => pick(Charset::UTF_8, CharsetRule::ValidUtf8),
        };
    }

    let declared = declared.and_then(|charset| {
        let reading = best_for(charset)?;
        Some((charset, score(reading), reading.fit(charset)))
    });
    let fits_exactly = declared.is_some_and(|(_, _, fit)| fit.is_exact());
    let bytewise = best_for(Charset::UTF_8);
    let fits = |charset| best_for(charset).is_some_and(|one| one.fit(charset).is_exact());
    let is_utf8 = || match is_damaged_utf8(game) {
        // UTF-8 can fit once the soft line breaks inside its characters are gone.
        Damaged::Perhaps if cfg!(feature = "charsets") => {
            fits(Charset::UTF_8) || !Charset::double_byte().any(fits)
        }
        verdict => verdict != Damaged::No,
    };
    if !fits_exactly && bytewise.is_some() && is_utf8() {
        return pick(Charset::UTF_8, CharsetRule::DamagedUtf8);
    }
    ranked.iter().find_map(|&reading| match declared {
        // `CA` gives way only to a charset in which the game parses better.
        Some((charset, own, fit)) if fit.is_close() && own <= score(reading) => {
            pick(charset, CharsetRule::Declared)
        }
        _ => Some((reading, detect(reading, bytewise)?)),
    })
}

/// Lower is better.
fn score(reading: &Reading<'_>) -> (usize, Reverse<usize>) {
    (reading.faults, Reverse(reading.values))
}

/// The charset that a reading's text looks like, if the reading allows it.
#[cfg(feature = "charsets")]
fn detect(reading: &Reading<'_>, bytewise: Option<&Reading<'_>>) -> Option<Choice> {
    let (guess, is_thin) = super::guess::guess(reading);
    if reading.allows(guess) {
        return Some(Choice::guessed(reading.coding(guess), is_thin));
    }
    // `PB[十]PW[x]` is too short to look like anything, but reading it byte by byte loses `PW`.
    // Fewer faults are not enough here: `C[[José]: hi]` has none in GBK.
    bytewise.filter(|other| reading.values > other.values)?;
    let fits = |&charset: &Charset| reading.allows(charset) && reading.fit(charset).is_exact();
    let charset = Charset::double_byte().find(fits)?;
    Some(Choice::guessed(reading.coding(charset), true))
}

#[cfg(not(feature = "charsets"))]
fn detect(reading: &Reading<'_>, _: Option<&Reading<'_>>) -> Option<Choice> {
    Some(Choice::guessed(reading.coding(Charset::LATIN_1), true))
}
