//! The rules that choose a game's charset, and with it the way its bytes are read.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use memchr::memchr_iter;

use super::utf8::{is_damaged_utf8, is_utf8};
use super::{Charset, CharsetRule, Pairs};
use crate::text::{self, Coding, Escapes};

/// A charset that is settled before the game is looked at, and the rule that settled it.
pub(crate) type Preset = Option<(Charset, CharsetRule)>;

/// A game's charset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) coding: Coding,
    pub(crate) rule: CharsetRule,
}

impl Choice {
    fn bytewise(charset: Charset, rule: CharsetRule) -> Self {
        Self {
            coding: Coding {
                charset,
                escapes: Escapes::Bytes,
            },
            rule,
        }
    }

    /// The choice for a game with no bytes that could tell charsets apart.
    #[inline]
    pub(crate) fn for_ascii(preset: Preset) -> Self {
        let (charset, rule) = preset.unwrap_or((Charset::UTF_8, CharsetRule::ValidUtf8));
        Self::bytewise(charset, rule)
    }
}

/// One way to lex a game. Readings differ on whether a `\` or `]` is a character's second byte,
/// so they can differ on where the game ends.
#[derive(Debug)]
pub(crate) struct Reading<'a> {
    pub(crate) pairs: Pairs,
    pub(crate) game: &'a [u8],
    pub(crate) faults: usize,
    pub(crate) values: usize,
    /// The values that are not ASCII.
    pub(crate) texts: Vec<&'a [u8]>,
}

/// How well a reading's text decodes in a charset.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// Characters that are not ASCII, the damaged ones included.
    pub(super) characters: usize,
    pub(super) damaged: usize,
}

impl Fit {
    pub(super) fn add(&mut self, text: &str) {
        for c in text.chars().filter(|c| !c.is_ascii()) {
            self.characters += 1;
            // Single-byte charsets decode anything, but no text holds C1 controls.
            self.damaged += usize::from(c == char::REPLACEMENT_CHARACTER || c.is_control());
        }
    }

    /// Allows for the odd name that was cut in the middle of a character.
    pub(super) fn is_close(self) -> bool {
        self.damaged * 5 <= self.characters
    }
}

impl Reading<'_> {
    /// Lower is better.
    fn score(&self) -> (usize, Reverse<usize>) {
        (self.faults, Reverse(self.values))
    }

    /// Any charset can be read byte by byte, but only its own pairs can be stepped over.
    fn allows(&self, charset: Charset) -> bool {
        self.pairs == Pairs::None || self.pairs == charset.pairs()
    }

    fn coding(&self, charset: Charset) -> Coding {
        let escapes = if self.pairs == Pairs::None {
            Escapes::Bytes
        } else {
            Escapes::Characters
        };
        Coding { charset, escapes }
    }

    pub(super) fn decoded(&self, charset: Charset) -> impl Iterator<Item = Cow<'_, str>> {
        self.texts
            .iter()
            .map(move |raw| text::to_utf8(raw, self.coding(charset)))
    }

    fn fit(&self, charset: Charset) -> Fit {
        let mut fit = Fit::default();
        // With no tables to test it by, a charset is believed, so that the error can name it.
        if charset.can_decode(self.game) {
            self.decoded(charset).for_each(|text| fit.add(&text));
        }
        fit
    }
}

/// Applies the rules that need neither a lexer nor a decoder, if they settle the matter.
pub(crate) fn obvious(game: &[u8], preset: Preset) -> Option<Choice> {
    if let Some((charset, rule)) = preset {
        return (charset.pairs() == Pairs::None).then(|| Choice::bytewise(charset, rule));
    }
    let rule = if is_utf8(game) {
        CharsetRule::ValidUtf8
    } else if declared_legacy(game).is_none() && is_damaged_utf8(game) {
        CharsetRule::DamagedUtf8
    } else {
        return None;
    };
    Some(Choice::bytewise(Charset::UTF_8, rule))
}

/// Chooses among readings of a game that is not valid UTF-8, and gives the winner's index.
///
/// There is always a winner if one of the readings is byte by byte.
pub(crate) fn choose(readings: &[Reading<'_>], preset: Preset) -> Option<(usize, Choice)> {
    // A tie means `\` in mid-text. It is a second byte, unless the writer escaped every one.
    let mut ranked: Vec<_> = readings.iter().enumerate().collect();
    ranked.sort_by_cached_key(|(_, reading)| {
        let tie = match reading.pairs {
            Pairs::None => 1,
            pairs if pairs.all_escaped(reading.game) => 2,
            _ => 0,
        };
        (reading.score(), tie)
    });
    let best_for = |charset| {
        ranked
            .iter()
            .copied()
            .find(|(_, reading)| reading.allows(charset))
    };
    let pick = |charset, rule| {
        let (index, reading) = best_for(charset)?;
        Some((
            index,
            Choice {
                coding: reading.coding(charset),
                rule,
            },
        ))
    };
    if let Some((charset, rule)) = preset {
        return pick(charset, rule);
    }

    let declared = declared_legacy(ranked.first()?.1.game).and_then(|charset| {
        let (_, reading) = best_for(charset)?;
        Some((charset, reading.score(), reading.fit(charset)))
    });
    let fits_exactly = declared.is_some_and(|(_, _, fit)| fit.damaged == 0);
    if !fits_exactly && best_for(Charset::UTF_8).is_some_and(|(_, r)| is_damaged_utf8(r.game)) {
        return pick(Charset::UTF_8, CharsetRule::DamagedUtf8);
    }

    let bytewise = best_for(Charset::LATIN_1).map(|(_, reading)| reading);
    for &(index, reading) in &ranked {
        // `CA` gives way only to a charset in which the game parses better.
        if let Some((charset, score, fit)) = declared
            && fit.is_close()
            && score <= reading.score()
        {
            return pick(charset, CharsetRule::Declared);
        }
        if let Some(charset) = detect(reading, bytewise) {
            let is_default = charset == Charset::LATIN_1;
            let rule = if is_default {
                CharsetRule::Default
            } else {
                CharsetRule::Detected
            };
            return Some((
                index,
                Choice {
                    coding: reading.coding(charset),
                    rule,
                },
            ));
        }
    }
    None
}

/// The charset that a reading's text looks like, if the reading allows it.
#[cfg(feature = "charsets")]
fn detect(reading: &Reading<'_>, bytewise: Option<&Reading<'_>>) -> Option<Charset> {
    let guess = super::detect::guess(reading);
    if reading.allows(guess) {
        return Some(guess);
    }
    // `PB[十]PW[x]` is too short to look like anything, but reading it byte by byte loses `PW`.
    // Fewer faults are not enough here: `C[[José]: hi]` has none in GBK.
    let gains_values = bytewise.is_some_and(|other| reading.values > other.values);
    let own = super::detect::double_byte().filter(|&charset| reading.allows(charset));
    own.take_while(|_| gains_values)
        .find(|&charset| reading.fit(charset).damaged == 0)
}

#[cfg(not(feature = "charsets"))]
fn detect(_: &Reading<'_>, _: Option<&Reading<'_>>) -> Option<Charset> {
    Some(Charset::LATIN_1)
}

fn declared_legacy(game: &[u8]) -> Option<Charset> {
    Charset::from_bytes(&game[declaration(game)?]).filter(|&charset| charset != Charset::UTF_8)
}

/// Finds the value of the first `CA`.
///
/// This is a search and not a parse, since how to parse depends on the answer: byte by byte,
/// `C[可能]CA[Shift_JIS]` is a single value.
pub(crate) fn declaration(game: &[u8]) -> Option<Range<usize>> {
    const LONGEST_NAME: usize = 64;
    memchr_iter(b'C', game).find_map(|at| {
        let value = game[at..]
            .strip_prefix(b"CA")?
            .trim_ascii_start()
            .strip_prefix(b"[")?;
        let starts_property = matches!(
            game[..at].trim_ascii_end(),
            [] | [.., b']' | b';' | b'('] | [.., b'\\', b'n']
        );
        let len = value
            .iter()
            .take(LONGEST_NAME)
            .position(|byte| b"]\\".contains(byte))?;
        let start = game.len() - value.len();
        (starts_property && len > 0 && value[len] == b']').then_some(start..start + len)
    })
}
