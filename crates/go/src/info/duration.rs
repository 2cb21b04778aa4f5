//! Lengths of time: `8h`, `1 hour 30 min`, `各3時間`, `1:30:00`.

use super::amount::ONE;
use super::scanner::{Scanner, Vocabulary, fold};
use super::token::{Token, Tokens};

#[derive(Clone, Copy)]
enum Word {
    /// So many seconds.
    Unit(u64),
    Filler,
}

#[rustfmt::skip]
const WORDS: &Vocabulary<Word> = &[
    (Word::Unit(86_400), &["d", "day", "days", "天"]),
    (Word::Unit(3600), &["h", "hr", "hrs", "hour", "hours", "小时", "小時", "时", "時", "時間", "시간"]),
    (Word::Unit(60), &["m", "min", "mins", "minute", "minutes", "分", "分钟", "分鐘", "분"]),
    (Word::Unit(1), &["s", "sec", "secs", "second", "seconds", "秒", "초"]),
    (Word::Filler, &[" ", "each", "per player", "各", "每方", "각", "각자"]),
];

/// Passes a unit of time, and gives its seconds.
pub(crate) fn unit(scanner: &mut Scanner<'_>) -> Option<u64> {
    match scanner.word(WORDS)? {
        Word::Unit(seconds) => Some(seconds),
        Word::Filler => None,
    }
}

/// The seconds that a text gives, if it holds nothing else. `30:00` may be minutes or hours, and
/// `10m 30s` is often main time and overtime, so they give none.
pub(crate) fn seconds(text: &str) -> Option<f64> {
    let text = fold(text);
    if let [hours, minutes, seconds] = text.trim().splitn(4, ':').collect::<Vec<_>>()[..] {
        let part = |digits: &str| digits.parse::<u16>().ok().map(f64::from);
        return Some(part(hours)? * 3600.0 + part(minutes)? * 60.0 + part(seconds)?);
    }
    let (mut total, mut amount, mut last_unit) = (0, None, None);
    for token in Tokens::new(&text, WORDS) {
        match token {
            Token::Word(Word::Filler) => {}
            Token::Amount(next) if amount.is_none() && next.unit.is_none() => amount = Some(next),
            Token::Word(Word::Unit(unit))
                if last_unit.is_none_or(|last| last > unit && unit > 1) =>
            {
                total += u128::from(amount.take()?.thousandths) * u128::from(unit);
                last_unit = Some(unit);
            }
            _ => return None,
        }
    }
    (last_unit.is_some() && amount.is_none()).then(|| total as f64 / ONE as f64)
}
