//! What follows the main time, and how `OT` spells it.

use std::fmt;

use crate::info::amount::{Amount, ONE, Unit};
use crate::info::duration;
use crate::info::scanner::{Scanner, Vocabulary, fold};

/// How a player gets time besides the main time. It displays as `byo-yomi`, `canadian`, `fischer`
/// or `simple`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum OvertimeKind {
    /// Some periods, of which one is lost only by a move that takes all of it.
    ByoYomi,
    /// A period for so many stones, again and again.
    Canadian,
    /// An increment for each move.
    Fischer,
    /// The same time for each move.
    Simple,
}

/// The overtime of a game, from [`GameInfo::overtime`](crate::GameInfo::overtime). It displays as
/// servers write it: `5x30 byo-yomi`, `25/600 canadian`, `10 fischer` or `20 simple`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Overtime {
    kind: OvertimeKind,
    periods: Option<u32>,
    period_time: Option<f64>,
}

/// What a record says of its overtime.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stated {
    Nothing,
    Overtime(Overtime),
    NotUnderstood,
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Kind(OvertimeKind),
    NoOvertime,
    Times,
    Per,
    Periods,
    Stones,
    Filler,
}

#[rustfmt::skip]
const WORDS: &Vocabulary<Word> = &[
    (Word::Kind(OvertimeKind::ByoYomi), &[
        "byo-yomi", "byoyomi", "byo yomi", "japanese", "读秒", "讀秒", "秒読み", "초읽기",
    ]),
    (Word::Kind(OvertimeKind::Canadian), &["canadian", "canadian byo-yomi", "canadian byoyomi"]),
    (Word::Kind(OvertimeKind::Fischer), &["fischer", "fisher", "increment", "bonus", "フィッシャー", "피셔", "加秒"]),
    (Word::Kind(OvertimeKind::Simple), &["simple", "per move", "/move"]),
    (Word::NoOvertime, &["none", "no", "absolute", "sudden death"]),
    (Word::Times, &["x", "×", "*"]),
    (Word::Per, &["/", "in", "per"]),
    (Word::Periods, &["period", "periods", "次", "回", "회"]),
    (Word::Stones, &["move", "moves", "手"]),
    (Word::Filler, &["overtime", "of", "(", ")", ",", ":"]),
];

/// A number of `OT` with its unit, or a sign between two.
#[derive(Clone, Copy)]
enum Part {
    Bare(f64),
    Seconds(f64),
    Periods(f64),
    Stones(f64),
    Times,
    Per,
}

impl Overtime {
    /// Its system.
    pub fn kind(self) -> OvertimeKind {
        self.kind
    }

    /// The periods of byo-yomi, or the stones in a Canadian period.
    pub fn periods(self) -> Option<u32> {
        self.periods
    }

    /// The seconds of a period, of Fischer's increment, or of a move in simple time.
    pub fn period_time(self) -> Option<f64> {
        self.period_time
    }
}

impl Stated {
    pub(super) fn new(kind: OvertimeKind, periods: Option<f64>, seconds: Option<f64>) -> Stated {
        let is_count = |count: f64| count.fract() == 0.0 && count <= u32::MAX.into();
        // Programs fill in zeros for a game that has none.
        if periods == Some(0.0) || seconds == Some(0.0) {
            Stated::Nothing
        } else if periods.is_none_or(is_count) {
            Stated::Overtime(Overtime {
                kind,
                periods: periods.map(|count| count as u32),
                period_time: seconds,
            })
        } else {
            Stated::NotUnderstood
        }
    }

    /// A short cut for the spellings of KGS and OGS, which nearly every game has.
    pub(super) fn of_server(raw: &[u8]) -> Option<Stated> {
        let at = raw.iter().position(|&byte| byte == b' ')?;
        let (numbers, name) = raw.split_at(at);
        let pair = |sign| {
            let at = numbers.iter().position(|&byte| byte == sign)?;
            Some((Some(digits(&numbers[..at])?), digits(&numbers[at + 1..])?))
        };
        let (kind, (periods, seconds)) = match name {
            b" byo-yomi" => (OvertimeKind::ByoYomi, pair(b'x')?),
            b" Canadian" | b" canadian" => (OvertimeKind::Canadian, pair(b'/')?),
            b" fischer" => (OvertimeKind::Fischer, (None, digits(numbers)?)),
            b" simple" => (OvertimeKind::Simple, (None, digits(numbers)?)),
            _ => return None,
        };
        Some(Stated::new(kind, periods, Some(seconds)))
    }

    /// Reads all of a value of `OT`.
    pub(super) fn read(text: &str) -> Stated {
        use OvertimeKind::{ByoYomi, Canadian, Fischer, Simple};
        use Part::{Bare, Per, Periods, Seconds, Stones, Times};

        let Some((name, parts)) = split(&fold(text)) else {
            return Stated::NotUnderstood;
        };
        let named = match (name, &parts[..]) {
            (Some(Word::NoOvertime), []) | (None, [Bare(0.0)]) => return Stated::Nothing,
            (Some(Word::Kind(kind)), _) => Some(kind),
            (None, _) => None,
            _ => return Stated::NotUnderstood,
        };
        let (kind, periods, seconds) = match (named, &parts[..]) {
            (
                None | Some(ByoYomi),
                &[
                    Bare(periods) | Periods(periods),
                    Times,
                    Bare(seconds) | Seconds(seconds),
                ]
                | &[Seconds(seconds), Times, Bare(periods) | Periods(periods)]
                | &[Periods(periods), Seconds(seconds)]
                | &[Seconds(seconds), Periods(periods)],
            ) => (ByoYomi, Some(periods), Some(seconds)),
            // A bare `25/10` is left out: on IGS that is ten minutes.
            (Some(Canadian), &[Bare(stones) | Stones(stones), Per, Bare(seconds)])
            | (
                None | Some(Canadian | ByoYomi),
                &[Bare(stones) | Stones(stones), Per, Seconds(seconds)]
                | &[Seconds(seconds), Per, Stones(stones)],
            ) => (Canadian, Some(stones), Some(seconds)),
            (Some(kind @ (Fischer | Simple)), &[Bare(seconds)])
            | (Some(kind), &[Seconds(seconds)]) => (kind, None, Some(seconds)),
            (Some(kind), []) => (kind, None, None),
            _ => return Stated::NotUnderstood,
        };
        Stated::new(kind, periods, seconds)
    }
}

/// A number of up to six digits and nothing else, which needs no decoding.
pub(super) fn digits(raw: &[u8]) -> Option<f64> {
    let is_plain = (1..=6).contains(&raw.len()) && raw.iter().all(u8::is_ascii_digit);
    let append = |number: u32, digit: &u8| number * 10 + u32::from(digit - b'0');
    is_plain.then(|| raw.iter().fold(0, append).into())
}

/// The name of the system, which may stand anywhere, and the rest in its order.
fn split(text: &str) -> Option<(Option<Word>, Vec<Part>)> {
    const MOST_PARTS: usize = 3;

    let mut scanner = Scanner { rest: text };
    let (mut name, mut parts) = (None, Vec::new());
    while !scanner.skip_spaces().rest.is_empty() && parts.len() <= MOST_PARTS {
        match scanner.word(WORDS) {
            None => parts.push(number(&mut scanner)?),
            Some(Word::Times) => parts.push(Part::Times),
            Some(Word::Per) => parts.push(Part::Per),
            Some(Word::Filler) => {}
            Some(word) if name.is_none_or(|name| name == word) => name = Some(word),
            Some(_) => return None,
        }
    }
    Some((name, parts))
}

fn number(scanner: &mut Scanner<'_>) -> Option<Part> {
    let amount = Amount::read(scanner)?;
    let number = amount.thousandths as f64 / ONE as f64;
    let count = |scanner: &mut Scanner<'_>| match scanner.word(WORDS)? {
        Word::Periods => Some(Part::Periods(number)),
        Word::Stones => Some(Part::Stones(number)),
        _ => None,
    };
    Some(match amount.unit {
        Some(Unit::Stones) => Part::Stones(number),
        Some(Unit::Points) => return None,
        None => match scanner.skip_spaces().attempt(duration::unit) {
            Some(seconds) => Part::Seconds(number * seconds as f64),
            None => scanner.attempt(count).unwrap_or(Part::Bare(number)),
        },
    })
}

impl fmt::Display for OvertimeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            OvertimeKind::ByoYomi => "byo-yomi",
            OvertimeKind::Canadian => "canadian",
            OvertimeKind::Fischer => "fischer",
            OvertimeKind::Simple => "simple",
        })
    }
}

impl fmt::Display for Overtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = match (self.kind, self.periods, self.period_time) {
            (OvertimeKind::Canadian, Some(stones), Some(time)) => format!("{stones}/{time} "),
            (_, Some(periods), Some(time)) => format!("{periods}x{time} "),
            (OvertimeKind::Fischer | OvertimeKind::Simple, _, Some(time)) => format!("{time} "),
            (_, _, Some(time)) => format!("{time}s "),
            (_, _, None) => String::new(),
        };
        f.pad(&format!("{numbers}{}", self.kind))
    }
}

#[cfg(test)]
mod tests {
    use super::Stated;

    #[test]
    fn the_short_cut_agrees_with_the_words() {
        let numbers = ["0", "1", "10", "05", "25", "600", "999999"];
        for (one, other) in numbers.iter().flat_map(|one| numbers.map(|it| (one, it))) {
            for text in [
                format!("{one}x{other} byo-yomi"),
                format!("{one}/{other} Canadian"),
                format!("{one} fischer"),
                format!("{one} simple"),
            ] {
                assert_eq!(
                    Stated::of_server(text.as_bytes()),
                    Some(Stated::read(&text)),
                    "{text}"
                );
            }
        }
    }
}
