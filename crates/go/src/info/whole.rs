//! Readers for what a user types. They know the spellings that files use, but give `None` unless
//! they understand all of the text.

use super::amount::{Amount, ONE};
use super::date::Date;
use super::duration;
use super::komi;
use super::rank::Rank;
use super::rules::Ruleset;
use super::scanner::{Scanner, fold};

/// `5d`, `5 dan`, `P9` or `九段`, but not `5d+`.
pub fn rank(text: &str) -> Option<Rank> {
    Rank::whole(text)
}

/// `Japanese`, `nz` or `中国`, but not `japanese,korean`.
pub fn ruleset(text: &str) -> Option<Ruleset> {
    Ruleset::whole(text)
}

/// `2015/6/1`, `20150601` or `June 2015`, but not `03/04/2001` or `2015-02-30`.
pub fn date(text: &str) -> Option<Date> {
    Date::whole(text)
}

/// `-5.5`, `6,5`, `6½` or `6目半`, but not `1,000`, which may be one or a thousand.
pub fn number(text: &str) -> Option<f64> {
    let text = fold(text);
    let text = text.trim();
    if let Ok(number) = text.parse::<f64>() {
        return number.is_finite().then_some(number);
    }
    let mut scanner = Scanner {
        rest: text.strip_prefix(['+', '-']).unwrap_or(text),
    };
    let magnitude = Amount::read(&mut scanner)?.thousandths as f64 / ONE as f64;
    let after_comma = text.split_once(',').map_or("", |(_, after)| after);
    let is_certain = after_comma.bytes().take_while(u8::is_ascii_digit).count() < 3;
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    (scanner.rest.is_empty() && is_certain).then_some(sign * magnitude)
}

/// A [`number`] of seconds, as FF\[4\] has it, or a time with units, such as `10m`.
pub fn seconds(text: &str) -> Option<f64> {
    number(text).or_else(|| duration::seconds(text))
}

/// A [`number`] in points, by the rules for `KM`: `750`, `375` and `3.75` are all 7.5.
pub fn komi(text: &str) -> Option<f64> {
    number(text).and(komi::find(text, false, || None))
}
