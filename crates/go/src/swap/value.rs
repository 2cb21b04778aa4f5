//! The values that speak of a colour.

use std::borrow::Cow;

use kifu::internal::exchange_words;
use kifu::{NodeRef, Value, ValueBuf};

use crate::evaluation::comments::{self, FOX_ENGINE};
use crate::evaluation::value::real;
use crate::info::outcome::Outcome;
use crate::info::{GameInfo, handicap};
use crate::property::blank::is_blank;

pub(super) enum Swapped {
    To(ValueBuf),
    /// It holds for either colour.
    Same,
    /// It can hold only for Black.
    Gone,
    Unreadable,
}

impl From<String> for Swapped {
    fn from(text: String) -> Swapped {
        // Writing it would lose the bytes that were no character.
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Swapped::Unreadable;
        }
        Swapped::To(text.into())
    }
}

impl From<Option<String>> for Swapped {
    fn from(text: Option<String>) -> Swapped {
        text.map_or(Swapped::Unreadable, Swapped::from)
    }
}

/// A property, and what becomes of a value of it that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Swapper {
    pub(super) name: &'static str,
    swap: Swap,
}

type Swap = fn(Value<'_>, &GameInfo<'_>) -> Swapped;

/// Lizzie's and CGOS's evaluations go by who moves, so they stay right.
#[rustfmt::skip]
const SWAPS: [(&str, Swap); 14] = [
    ("PL", |value, _| value.color().map(|color| (!color).to_string()).into()),
    ("RE", |value, _| result(&value.simple_text())),
    ("KM", komi),
    ("KO", komi),
    ("HA", stones),
    ("HD", stones),
    ("V", lead),
    ("SBKS", lead),
    ("OGSC", lead),
    ("SBKV", |value, _| rest_of(100.0, value.text().trim()).into()),
    ("QKGV", |value, _| of_q5go(&value.text(), true).into()),
    ("QLZV", |value, _| of_q5go(&value.text(), false).into()),
    // KaTrain's analysis is compressed.
    ("KT", |_, _| Swapped::Unreadable),
    ("C", comment),
];

impl Swapper {
    pub(super) fn swap(self, value: Value<'_>, info: &GameInfo<'_>) -> Swapped {
        if is_blank(value) {
            return Swapped::Same;
        }
        (self.swap)(value, info)
    }

    /// Those of the properties that a node has.
    pub(super) fn all_of(node: NodeRef<'_>) -> Vec<Swapper> {
        let mut found = Vec::<Swapper>::new();
        for (ident, _) in node.properties() {
            let entry = SWAPS.into_iter().find(|&(name, _)| ident == name);
            let entry = entry.filter(|_| found.iter().all(|known| ident != known.name));
            found.extend(entry.map(|(name, swap)| Swapper { name, swap }));
        }
        found
    }
}

/// Black and White, as results name them. Only Japanese writes `黒`.
#[rustfmt::skip]
const SIDES: [(&str, &str); 6] = [
    ("B+", "W+"), ("Black", "White"), ("black", "white"), ("흑", "백"), ("黒", "白"), ("黑", "白"),
];

/// A result keeps its words if one of them says who won, and else takes FF\[4\]'s form.
fn result(text: &str) -> Swapped {
    let Some(old) = Outcome::find(text) else {
        return if text.trim() == "?" {
            Swapped::Same
        } else {
            Swapped::Unreadable
        };
    };
    let Some(winner) = old.winner() else {
        return Swapped::Same;
    };
    let standard = format!("{}{}", !winner, &old.to_string()[1..]);
    let is_japanese = text.contains(['黒', '押', 'ち', 'し']);
    let sides = SIDES
        .into_iter()
        .filter(|&(black, _)| black != "黒" || is_japanese);
    let mut in_own_words =
        sides.filter_map(
            |(black, white)| match (text.split_once(black), text.split_once(white)) {
                (Some((before, after)), None) => Some([before, white, after].concat()),
                (None, Some((before, after))) => Some([before, black, after].concat()),
                _ => None,
            },
        );
    let new = in_own_words.find(|text| Outcome::find(text) == Outcome::find(&standard));
    new.unwrap_or(standard).into()
}

/// A komi in another unit, such as Fox's `KM[375]`, is written in points.
fn komi(value: Value<'_>, info: &GameInfo<'_>) -> Swapped {
    let text = value.simple_text();
    match info.komi_of(&text) {
        Some(0.0) => Swapped::Same,
        Some(points) if value.real() == Some(points) => negated(text.trim()).into(),
        points => points.map(|points| (-points).to_string()).into(),
    }
}

fn stones(value: Value<'_>, _: &GameInfo<'_>) -> Swapped {
    match handicap::find(&value.simple_text()) {
        Some(2..) => Swapped::Gone,
        _ => Swapped::Same,
    }
}

fn lead(value: Value<'_>, _: &GameInfo<'_>) -> Swapped {
    negated(value.text().trim()).into()
}

/// q5Go writes the visits, Black's chance, and then for KataGo Black's lead.
fn of_q5go(text: &str, has_lead: bool) -> Option<String> {
    let mut parts = Vec::from_iter(text.trim().split(':').map(String::from));
    let chance = parts.get_mut(1)?;
    *chance = rest_of(1.0, chance)?;
    if let Some(lead) = parts.get_mut(2).filter(|_| has_lead) {
        *lead = negated(lead)?;
    }
    Some(parts.join(":"))
}

/// Only the evaluations of KataGo and Fox change. Fox's `jueyi黑40.9%` names the colour whose chance it
/// gives, in a comment that often ends in half a character.
fn comment(value: Value<'_>, _: &GameInfo<'_>) -> Swapped {
    let text = value.text();
    if comments::fox(&text).is_some() {
        let [black, white] = ["黑", "白"].map(|side| format!("{FOX_ENGINE}{side}"));
        return exchange_words(value, [&black, &white]).map_or(Swapped::Unreadable, Swapped::To);
    }
    let lines = text.split('\n');
    let lines = lines.map(|line| of_katago(line).map_or(Cow::Borrowed(line), Cow::Owned));
    let new = Vec::from_iter(lines).join("\n");
    if new == text {
        Swapped::Same
    } else {
        new.into()
    }
}

/// `0.61 0.39 0.00 1.5` is White's chance, Black's, that of no result, and White's lead.
fn of_katago(line: &str) -> Option<String> {
    comments::katago(line)?;
    let (start, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let mut words = Vec::from_iter(rest.split(' ').map(String::from));
    words[3] = negated(words.get(3)?)?;
    words.swap(0, 1);
    for word in &mut words {
        if let Some(Swapped::To(new)) = word.strip_prefix("result=").map(result) {
            *word = format!("result={}", new.as_value().text());
        }
    }
    Some(start.to_owned() + &words.join(" "))
}

/// It keeps the digits as they are written.
fn negated(text: &str) -> Option<String> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let sign = if real(text)? > 0.0 { "-" } else { "" };
    Some(format!("{sign}{digits}"))
}

/// What a share leaves of the whole, with as many decimals.
fn rest_of(whole: f64, share: &str) -> Option<String> {
    let decimals = share
        .split_once(['.', ','])
        .map_or(0, |(_, digits)| digits.len());
    let decimals = decimals.min(f64::DIGITS as usize);
    Some(format!("{:.decimals$}", whole - real(share)?))
}
