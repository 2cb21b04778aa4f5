//! Numbers as players write them: `6.5`, `6,5`, `6½`, `6目半`, `2又3/4子`, `四分之三子`, `반집`.

use super::scanner::{Scanner, Vocabulary};

/// Amounts are counted in thousandths, which hold halves, quarters and hundredths exactly.
pub(crate) const ONE: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Points,
    /// Chinese counting goes by stones, each worth two points.
    Stones,
}

#[rustfmt::skip]
const UNITS: &Vocabulary<Unit> = &[
    (Unit::Points, &["points", "point", "pts", "pt", "punkte", "moku", "目", "点", "點", "집", "호"]),
    (Unit::Stones, &["stones", "stone", "zi", "子"]),
];
#[rustfmt::skip]
const NUMERALS: &Vocabulary<u64> = &[
    (0, &["〇", "零", "○"]), (1, &["一"]), (2, &["二", "两", "兩"]), (3, &["三"]), (4, &["四"]),
    (5, &["五"]), (6, &["六"]), (7, &["七"]), (8, &["八"]), (9, &["九"]),
    (10, &["十"]), (20, &["廿"]), (30, &["卅"]), (100, &["百"]),
];
const HALF: &[&str] = &["半", "반", "and a half", "half a", "half"];
const FRACTIONS: &Vocabulary<u64> = &[(ONE / 4, &["¼"]), (ONE / 2, &["½"]), (ONE * 3 / 4, &["¾"])];

/// A number that is not negative, and its unit if one is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub(crate) thousandths: u64,
    pub(crate) unit: Option<Unit>,
}

impl Amount {
    pub(crate) fn read(scanner: &mut Scanner<'_>) -> Option<Amount> {
        let mut thousandths = (scanner.attempt(fraction))
            .or_else(|| scanner.attempt(mixed_number))
            .or_else(|| scanner.eat(HALF).then_some(ONE / 2))?;
        let unit = scanner.attempt(|scanner| scanner.skip_spaces().word(UNITS));
        let half = scanner.attempt(|scanner| scanner.skip_spaces().eat(HALF).then_some(ONE / 2));
        thousandths += half.unwrap_or(0);
        Some(Amount { thousandths, unit })
    }

    /// The amount, if it is a whole number.
    pub(super) fn whole(self) -> Option<u64> {
        self.thousandths
            .is_multiple_of(ONE)
            .then_some(self.thousandths / ONE)
    }

    /// Whether it is a whole number with no unit, which could be anything.
    pub(super) fn is_bare(self) -> bool {
        self.unit.is_none() && self.whole().is_some()
    }

    /// Thousandths of a point.
    pub(super) fn points(self) -> u64 {
        self.thousandths * (1 + u64::from(self.unit == Some(Unit::Stones)))
    }
}

/// A text that is nothing but a number such as `6.50`. Nearly all are, and this spares them the
/// search for words.
pub(super) fn decimal(text: &str) -> Option<Amount> {
    let mut scanner = Scanner { rest: text };
    let whole: u32 = scanner.run(u8::is_ascii_digit).parse().ok()?;
    let part = scanner.attempt(|scanner| decimals(scanner, &["."]));
    scanner.rest.is_empty().then(|| Amount {
        thousandths: u64::from(whole) * ONE + part.unwrap_or(0),
        unit: None,
    })
}

/// `3/4`, `四分之三` or `¾`.
fn fraction(scanner: &mut Scanner<'_>) -> Option<u64> {
    let Some(first) = integer(scanner) else {
        return scanner.word(FRACTIONS);
    };
    let (above, below) = if scanner.eat(&["/"]) {
        (first, integer(scanner)?)
    } else if scanner.eat(&["分之", "分の"]) {
        (integer(scanner)?, first)
    } else {
        return None;
    };
    (matches!(below, 2 | 4) && above < below).then(|| above * ONE / below)
}

/// An integer, perhaps with decimals or a fraction after it.
fn mixed_number(scanner: &mut Scanner<'_>) -> Option<u64> {
    let Some(whole) = integer(scanner) else {
        return decimals(scanner, &["."]);
    };
    let part = scanner
        .attempt(|scanner| decimals(scanner, &[".", ","]))
        .or_else(|| {
            scanner.attempt(|scanner| {
                scanner.eat(&["又", "と", " ", "-"]);
                fraction(scanner)
            })
        });
    Some(whole * ONE + part.unwrap_or(0))
}

fn decimals(scanner: &mut Scanner<'_>, marks: &[&str]) -> Option<u64> {
    let digits = scanner
        .eat(marks)
        .then(|| scanner.run(u8::is_ascii_digit))?;
    let places = digits.bytes().zip([100, 10, 1]);
    (!digits.is_empty()).then(|| {
        places
            .map(|(digit, place)| u64::from(digit - b'0') * place)
            .sum()
    })
}

/// An integer in Arabic or Chinese numerals. One that is absurdly long saturates.
pub(super) fn integer(scanner: &mut Scanner<'_>) -> Option<u64> {
    const LARGEST: u64 = 1 << 40;

    let digits = scanner.run(u8::is_ascii_digit);
    if !digits.is_empty() {
        return Some(LARGEST.min(digits.parse().unwrap_or(LARGEST)));
    }
    // Both 二十四, with a character for each power of ten, and 一九三三, digit by digit.
    let (mut total, mut digits) = (None, None);
    while let Some(numeral) = scanner.word(NUMERALS) {
        if numeral < 10 {
            digits = Some(LARGEST.min(digits.unwrap_or(0) * 10 + numeral));
        } else {
            total = Some(LARGEST.min(total.unwrap_or(0) + digits.take().unwrap_or(1) * numeral));
        }
    }
    total.map_or(digits, |total| Some(total + digits.unwrap_or(0)))
}
