//! Komi in points, whatever unit it was written in.

use super::amount::{Amount, ONE, decimal};
use super::cursor::{Vocabulary, fold};
use super::token::{Token, Tokens};
use crate::board::rules::Rules;

/// Words that give the komi to Black.
const REVERSE: &Vocabulary<()> = &[((), &["reverse", "逆", "倒贴", "倒貼", "역덤"])];

/// No game is played with a komi this large, so from here on a whole number is in hundredths.
const LEAST_HUNDREDTHS: u64 = 200;

pub(super) fn find(
    text: &str,
    from_fox: bool,
    rules: impl FnOnce() -> Option<Rules>,
) -> Option<f64> {
    let plain = decimal(text).map(|thousandths| {
        (
            Amount {
                thousandths,
                unit: None,
            },
            false,
        )
    });
    let (amount, negative) = plain.or_else(|| only_amount(&fold(text)))?;
    let mut points = amount.points();
    if amount.unit.is_none() {
        let mut in_stones = false;
        match amount.whole() {
            Some(whole) if whole % 25 == 0 && (from_fox || whole >= LEAST_HUNDREDTHS) => {
                points /= 100;
                // Under Chinese rules Fox counts in stones. Seven points are so much commoner than
                // three and a half that only Japanese rules make `KM[350]` the latter.
                in_stones = match whole {
                    350 => rules() != Some(Rules::JAPANESE),
                    300 | 400 => rules() == Some(Rules::CHINESE),
                    _ => false,
                };
            }
            Some(LEAST_HUNDREDTHS..) => return None,
            _ => {}
        }
        // Only stones come in quarters. Above five they are a tie-breaker, as in `KM[6.75]`.
        if in_stones || (points % (ONE / 2) == ONE / 4 && points < 5 * ONE) {
            points *= 2;
        }
    }
    let magnitude = (points < 1000 * ONE).then(|| points as f64 / ONE as f64)?;
    Some(if negative && points > 0 {
        -magnitude
    } else {
        magnitude
    })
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
