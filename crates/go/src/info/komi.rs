//! Komi in points, whatever unit it was written in.

use super::amount::{Amount, ONE, decimal};
use super::scanner::{Vocabulary, fold};
use super::token::{Token, Tokens};
use crate::board::rules::Rules;

/// Words that give the komi to Black.
const REVERSE: &Vocabulary<()> = &[((), &["reverse", "逆", "倒贴", "倒貼", "역덤"])];

/// What Fox's games mostly have, in hundredths. Nobody chooses one of these as points.
const USUAL: [u64; 12] = [225, 275, 325, 350, 375, 450, 550, 650, 675, 700, 750, 800];

/// From here on, any other whole number may be in points or in hundredths.
const LEAST_DOUBTFUL: u64 = 200;

pub(super) fn find(
    text: &str,
    from_fox: bool,
    rules: impl FnOnce() -> Option<Rules>,
) -> Option<f64> {
    let plain = decimal(text).map(|amount| (amount, false));
    let (amount, negative) = plain.or_else(|| only_amount(&fold(text)))?;
    let mut points = amount.points();
    if amount.unit.is_none() {
        let is_fox = |hundredths| hundredths % 25 == 0 && (from_fox || USUAL.contains(&hundredths));
        match amount.whole() {
            Some(whole) if is_fox(whole) => points /= 100,
            Some(LEAST_DOUBTFUL..) => return None,
            _ => {}
        }
        // Under Chinese rules Fox counts in stones.
        let in_stones = match amount.whole() {
            // Seven points are so much commoner that only Japanese rules make this three and a half.
            Some(350) => rules() != Some(Rules::JAPANESE),
            Some(300 | 400) => rules() == Some(Rules::CHINESE),
            // Quarters are stones too. Above five they are a tie-breaker, as in `KM[6.75]`.
            _ => points % (ONE / 2) == ONE / 4 && points < 5 * ONE && is_fox(points / 10),
        };
        points *= 1 + u64::from(in_stones);
    }
    let sign = if negative && points > 0 { -1.0 } else { 1.0 };
    (points < 1000 * ONE).then(|| sign * points as f64 / ONE as f64)
}

/// The one amount in the text, and whether it is negative.
fn only_amount(text: &str) -> Option<(Amount, bool)> {
    let (mut found, mut negative, mut after_minus) = (None, false, false);
    for token in Tokens::new(text, REVERSE) {
        match token {
            Token::Amount(_) if found.is_some() => return None,
            Token::Amount(amount) => (found, negative) = (Some(amount), negative || after_minus),
            Token::Word(()) => negative = true,
            Token::Other(' ') => {}
            Token::Other(c) => after_minus = c == '-',
        }
    }
    Some((found?, negative))
}
