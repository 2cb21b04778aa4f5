//! Players' ranks.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::amount::{Amount, ONE};
use super::scanner::{Vocabulary, fold};
use super::token::{Token, Tokens};
use crate::error::ParseError;
use crate::text::pad;

/// A rank, ordered by strength: `30k` < `1k` < `1d` < `9d` < `1p` < `9p`.
///
/// ```
/// use kifu_go::Rank;
///
/// let rank = Rank::find("职业九段").unwrap();
/// assert_eq!(rank.to_string(), "9p");
/// assert!(rank > "5 dan".parse()?);
/// # Ok::<(), kifu_go::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(Grade);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Grade {
    Kyu(Reverse<u8>),
    Dan(u8),
    Professional(u8),
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Kyu,
    Dan,
    FirstDan,
    Professional,
    Amateur,
    Filler,
    /// Joins the ends of a range.
    To,
    /// Looks like a rank, but is a title.
    Title,
}

#[rustfmt::skip]
const WORDS: &Vocabulary<Word> = &[
    (Word::Kyu, &["k", "kyu", "kyū", "kyuu", "gup", "geup", "kup", "ji", "级", "級", "급"]),
    // Collections of professional games write an amateur dan as `6a`.
    (Word::Dan, &["d", "dan", "duan", "a", "段", "단"]),
    (Word::FirstDan, &["shodan", "初段", "초단"]),
    (Word::Professional, &[
        "p", "pro", "prof", "professional", "职业", "職業", "职", "专业", "專業", "プロ", "프로",
    ]),
    (Word::Filler, &[" ", "-", "st", "nd", "rd", "th"]),
    (Word::To, &["~", "/", ",", "&", "to", "or", "至", "到", "或", "、"]),
    (Word::Amateur, &["ama", "amateur", "业余", "業餘", "业", "アマ", "아마"]),
    (Word::Title, &["十段"]),
];

impl Rank {
    /// So many kyu, from 1 to 50.
    pub fn kyu(number: u8) -> Option<Rank> {
        matches!(number, 1..=50).then_some(Rank(Grade::Kyu(Reverse(number))))
    }

    /// So many dan, from 1 to 10.
    pub fn dan(number: u8) -> Option<Rank> {
        matches!(number, 1..=10).then_some(Rank(Grade::Dan(number)))
    }

    /// So many professional dan, from 1 to 9.
    pub fn professional(number: u8) -> Option<Rank> {
        matches!(number, 1..=9).then_some(Rank(Grade::Professional(number)))
    }

    /// The rank as a number that grows by one with each step: 0 for 30k, 29 for 1k, 30 for 1d and
    /// 39 for 1p. So 10d and 1p are equal here.
    pub fn strength(self) -> i32 {
        match self.0 {
            Grade::Kyu(Reverse(number)) => 30 - i32::from(number),
            Grade::Dan(number) => 29 + i32::from(number),
            Grade::Professional(number) => 38 + i32::from(number),
        }
    }

    /// Finds the rank in a text, in English, Chinese, Japanese or Korean. A dan is professional
    /// only if the text says so, and a text with two different ranks, a range or a bound has none.
    pub fn find(text: &str) -> Option<Rank> {
        match *text.as_bytes() {
            [digit @ b'1'..=b'9', b'k'] => Rank::kyu(digit - b'0'),
            [digit @ b'1'..=b'9', b'd'] => Rank::dan(digit - b'0'),
            [digit @ b'1'..=b'9', b'p'] => Rank::professional(digit - b'0'),
            _ => Rank::find_in_words(&fold(text)),
        }
    }

    fn find_in_words(text: &str) -> Option<Rank> {
        // OGS writes `-2k` for some of its dan players, and `<20k` is only a bound.
        let mut signed =
            (text.split([' ', '(', '['])).filter_map(|word| word.strip_prefix(['-', '<', '>']));
        if signed.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return None;
        }
        let (mut found, mut number, mut professional) = (None, None, false);
        let has_decimals = text.is_ascii() && text.contains('.');
        for token in Tokens::new(text, WORDS) {
            professional |= token == Token::Word(Word::Professional);
            let rank = match (token, number) {
                (Token::Word(Word::Filler | Word::Amateur), _) => continue,
                (Token::Word(Word::To), _) => {
                    // A range is open, and the unit after it is not this number's.
                    number = number.and(Some(0));
                    continue;
                }
                // `5-7d`
                (Token::Amount(_), Some(_)) => return None,
                (Token::Amount(Amount { thousandths, .. }), None) => {
                    // `3/4k` is a range too, and no fraction.
                    let is_number = thousandths % ONE == 0 || has_decimals;
                    number = (is_number && thousandths < 100 * ONE).then_some(thousandths);
                    continue;
                }
                // A rating of 11.6k has not reached 11k, and one of 2.6d has not reached 3d.
                (Token::Word(Word::Kyu), Some(kyu)) => Some(Rank::kyu(kyu.div_ceil(ONE) as u8)?),
                (Token::Word(Word::Dan | Word::Professional), Some(dan)) => {
                    Some(Rank::dan((dan / ONE) as u8)?)
                }
                (Token::Word(Word::FirstDan), _) => Rank::dan(1),
                _ => None,
            };
            if rank.is_some() && found.is_some() && rank != found {
                return None;
            }
            (found, number) = (found.or(rank), None);
        }
        match found.or_else(|| Rank::find_prefixed(text))? {
            Rank(Grade::Dan(number)) if professional => Rank::professional(number),
            rank => Some(rank),
        }
    }

    /// `P9`, `dan 5` or `业余5`, if the text has no other number.
    fn find_prefixed(text: &str) -> Option<Rank> {
        let (mut found, mut before) = (None, None);
        for token in Tokens::new(text, WORDS) {
            match (token, found) {
                (Token::Word(Word::Filler), _) => {}
                (Token::Amount(amount), None) if amount.is_bare() => found = amount.whole(),
                (Token::Amount(_), _) => return None,
                // `a 3 time champion`
                (Token::Other(c), Some(_)) if c.is_alphabetic() => return None,
                (_, Some(_)) => {}
                (_, None) => before = Some(token),
            }
        }
        match (before?, u8::try_from(found?).ok()?) {
            (Token::Word(Word::Kyu), kyu) => Rank::kyu(kyu),
            (Token::Word(Word::Dan | Word::Amateur | Word::Professional), dan) => Rank::dan(dan),
            _ => None,
        }
    }

    /// The rank, if the text holds one and nothing else.
    pub(super) fn whole(text: &str) -> Option<Rank> {
        let text = fold(text);
        let (mut numbers, mut units) = (0, 0);
        for token in Tokens::new(text.trim(), WORDS) {
            match token {
                Token::Amount(amount) if amount.is_bare() => numbers += 1,
                Token::Word(Word::FirstDan) => (numbers, units) = (numbers + 1, units + 1),
                Token::Word(Word::Kyu | Word::Dan) => units += 1,
                Token::Word(Word::Professional | Word::Amateur | Word::Filler) => {}
                _ => return None,
            }
        }
        Rank::find(&text).filter(|_| numbers == 1 && units <= 1 && !text.trim().ends_with('-'))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Grade::Kyu(Reverse(number)) => pad(f, format_args!("{number}k")),
            Grade::Dan(number) => pad(f, format_args!("{number}d")),
            Grade::Professional(number) => pad(f, format_args!("{number}p")),
        }
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rank({self})")
    }
}

/// Reads whatever [`Rank::find`] does.
impl FromStr for Rank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rank, ParseError> {
        Rank::find(text).ok_or(ParseError::expected("a rank such as 12k, 5d or 9p"))
    }
}
