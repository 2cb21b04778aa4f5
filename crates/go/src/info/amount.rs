//! Numbers as players write them: `6.5`, `6,5`, `6½`, `6目半`, `2又3/4子`, `四分之三子`, `반집`.

use super::cursor::{Cursor, Vocabulary};

/// Amounts are counted in thousandths, which hold halves, quarters and hundredths exactly.
pub(super) const ONE: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Points,
    /// Chinese counting goes by stones, each worth two points.
    Stones,
}

const UNITS: &Vocabulary<Unit> = &[
    (
        Unit::Points,
        &[
            "points", "point", "pts", "pt", "moku", "目", "点", "點", "집", "호",
        ],
    ),
    (Unit::Stones, &["stones", "stone", "zi", "子"]),
];
const HALF: &[&str] = &["半", "반", "and a half", "half a", "half"];
const FRACTIONS: &Vocabulary<u64> = &[(ONE / 4, &["¼"]), (ONE / 2, &["½"]), (ONE * 3 / 4, &["¾"])];

/// A number that is not negative, and its unit if one is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Amount {
    pub(super) thousandths: u64,
    pub(super) unit: Option<Unit>,
}

impl Amount {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Option<Amount> {
        let mut thousandths = (cursor.attempt(fraction))
            .or_else(|| cursor.attempt(mixed_number))
            .or_else(|| cursor.eat(HALF).then_some(ONE / 2))?;
        let unit = cursor.attempt(|cursor| {
            cursor.skip_spaces();
            cursor.word(UNITS)
        });
        let half = cursor.attempt(|cursor| {
            cursor.skip_spaces();
            cursor.eat(HALF).then_some(ONE / 2)
        });
        thousandths += half.unwrap_or(0);
        Some(Amount { thousandths, unit })
    }

    /// The amount, if it is a whole number.
    pub(super) fn whole(self) -> Option<u64> {
        self.thousandths
            .is_multiple_of(ONE)
            .then_some(self.thousandths / ONE)
    }

    /// Thousandths of a point.
    pub(super) fn points(self) -> u64 {
        if self.unit == Some(Unit::Stones) {
            self.thousandths * 2
        } else {
            self.thousandths
        }
    }
}

/// A text that is nothing but a number such as `6.50`, in thousandths. Nearly all are, and this
/// spares them the search for words.
pub(super) fn decimal(text: &str) -> Option<u64> {
    let mut cursor = Cursor { rest: text };
    let whole: u32 = cursor.run(u8::is_ascii_digit).parse().ok()?;
    let part = cursor
        .attempt(|cursor| decimals(cursor, &["."]))
        .unwrap_or(0);
    cursor
        .rest
        .is_empty()
        .then(|| u64::from(whole) * ONE + part)
}

/// `3/4`, `四分之三` or `¾`.
fn fraction(cursor: &mut Cursor<'_>) -> Option<u64> {
    let Some(first) = integer(cursor) else {
        return cursor.word(FRACTIONS);
    };
    let (above, below) = if cursor.eat(&["/"]) {
        (first, integer(cursor)?)
    } else if cursor.eat(&["分之", "分の"]) {
        (integer(cursor)?, first)
    } else {
        return None;
    };
    (matches!(below, 2 | 4) && above < below).then(|| above * ONE / below)
}

/// An integer, perhaps with decimals or a fraction after it.
fn mixed_number(cursor: &mut Cursor<'_>) -> Option<u64> {
    let Some(whole) = integer(cursor) else {
        return decimals(cursor, &["."]);
    };
    let part = cursor
        .attempt(|cursor| decimals(cursor, &[".", ","]))
        .or_else(|| {
            cursor.attempt(|cursor| {
                cursor.eat(&["又", "と", " ", "-"]);
                fraction(cursor)
            })
        });
    Some(whole * ONE + part.unwrap_or(0))
}

fn decimals(cursor: &mut Cursor<'_>, marks: &[&str]) -> Option<u64> {
    let digits = cursor.eat(marks).then(|| cursor.run(u8::is_ascii_digit))?;
    let places = digits.bytes().zip([100, 10, 1]);
    (!digits.is_empty()).then(|| {
        places
            .map(|(digit, place)| u64::from(digit - b'0') * place)
            .sum()
    })
}

/// An integer in Arabic or Chinese numerals. One that is absurdly long saturates.
pub(super) fn integer(cursor: &mut Cursor<'_>) -> Option<u64> {
    const LARGEST: u64 = 1 << 40;
    let append = |number: u64, digit: u64| LARGEST.min(number * 10 + digit);

    let digits = cursor.run(u8::is_ascii_digit);
    if !digits.is_empty() {
        return Some(
            digits
                .bytes()
                .fold(0, |number, digit| append(number, u64::from(digit - b'0'))),
        );
    }
    // Both 二十四, with a character for each power of ten, and 一九三三, digit by digit.
    let (mut total, mut digits) = (None, None);
    while let Some(c) = cursor.rest.chars().next() {
        match chinese_numeral(c) {
            Some(digit @ ..10) => digits = Some(append(digits.unwrap_or(0), digit)),
            Some(power) => {
                total = Some(LARGEST.min(total.unwrap_or(0) + digits.take().unwrap_or(1) * power));
            }
            None => break,
        }
        cursor.rest = &cursor.rest[c.len_utf8()..];
    }
    total
        .or(digits)
        .map(|_| total.unwrap_or(0) + digits.unwrap_or(0))
}

fn chinese_numeral(c: char) -> Option<u64> {
    Some(match c {
        '〇' | '零' | '○' => 0,
        '一' => 1,
        '二' | '两' | '兩' => 2,
        '三' => 3,
        '四' => 4,
        '五' => 5,
        '六' => 6,
        '七' => 7,
        '八' => 8,
        '九' => 9,
        '十' => 10,
        '廿' => 20,
        '卅' => 30,
        '百' => 100,
        _ => return None,
    })
}
