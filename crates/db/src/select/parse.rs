//! The values of criteria, as people type them. Each is understood whole, or refused.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

use kifu::Color;
use kifu_go::internal::whole;
use kifu_go::{Date, Outcome, OvertimeKind, Rank, Ruleset, Size};
use unicode_normalization::UnicodeNormalization;

use super::range::Range;
use crate::error::ParseError;

/// The text with ASCII for full-width characters and dashes, which keyboards and editors put in.
pub(super) fn plain(text: &str) -> String {
    let plain = |character: char| match character {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '\u{ff01}'..='\u{ff5e}' => character.nfkc().next().unwrap_or(character),
        _ => character,
    };
    text.trim().chars().map(plain).collect()
}

pub(super) fn integer(text: &str) -> Result<u64, ParseError> {
    let expected = |_| ParseError::expected("a whole number", text);
    text.parse().map_err(expected)
}

pub(super) fn integers<T>(text: &str, example: &str) -> Result<Range<T>, ParseError>
where
    T: FromStr + Display + PartialOrd + Copy,
{
    Range::parse(text, example, |end| end.parse().ok())?.in_order(text)
}

/// Reads a range of whole numbers, spelt as in a selection. `example` goes into the error.
pub fn parse_range(text: &str, example: &str) -> Result<(Bound<u32>, Bound<u32>), ParseError> {
    let range = integers::<u32>(&plain(text), example)?;
    Ok((range.start_bound().cloned(), range.end_bound().cloned()))
}

pub(super) fn date(text: &str) -> Result<Date, ParseError> {
    let date = text.parse().ok().or_else(|| whole::date(text));
    date.ok_or_else(|| ParseError::expected("a date such as 2015, 2015-06 or 2015-06-30", text))
}

pub(super) fn sides(text: &str) -> Result<Range<u8>, ParseError> {
    Range::parse(text, "9..13", |side| side.parse::<Size>().ok()?.side())?.in_order(text)
}

pub(super) fn colour(text: &str) -> Result<Color, ParseError> {
    match text.to_lowercase().trim_end_matches('+') {
        "b" | "black" | "黑" | "黒" | "흑" => Ok(Color::Black),
        "w" | "white" | "白" | "백" => Ok(Color::White),
        _ => Err(ParseError::expected("B or W", text)),
    }
}

pub(super) fn result(text: &str) -> Result<Outcome, ParseError> {
    // A bare `B` means every win of Black, and not only the result `B+`.
    let is_winner = colour(text).is_ok() && !text.ends_with('+');
    let result = Outcome::find(text).filter(|_| !is_winner);
    result.ok_or_else(|| ParseError::expected("a result such as B+R, W+2.5, Draw or Void", text))
}

pub(super) fn ruleset(text: &str) -> Result<Ruleset, ParseError> {
    const NAMES: &str = "japanese, chinese, korean, aga, new-zealand, ing or tromp-taylor";
    whole::ruleset(text).ok_or_else(|| ParseError::expected(NAMES, text))
}

pub(super) fn overtime(text: &str) -> Result<OvertimeKind, ParseError> {
    match &*text.to_lowercase().replace(['-', '_', ' '], "") {
        "byoyomi" => Ok(OvertimeKind::ByoYomi),
        "canadian" => Ok(OvertimeKind::Canadian),
        "fischer" => Ok(OvertimeKind::Fischer),
        "simple" => Ok(OvertimeKind::Simple),
        _ => Err(ParseError::expected(
            "byo-yomi, canadian, fischer or simple ('overtime!~.' takes the games with none)",
            text,
        )),
    }
}

pub(super) fn ranks(text: &str) -> Result<Range<Rank>, ParseError> {
    // In `4-5d` the first number has the unit of the second.
    let unit = text.rsplit(|c: char| c.is_ascii_digit()).next();
    let rank = |end: &str| match end.parse::<u8>() {
        Ok(number) => whole::rank(&format!("{number}{}", unit?)),
        // `5d-` may mean 5d and below, or from 5d on.
        Err(_) if end.starts_with('-') || end.ends_with('-') => None,
        Err(_) => whole::rank(end),
    };
    let range = Range::parse(text, "5k..3d", rank)?;
    match range.reversed() {
        // Kyu count down, so `1k-5k` is written as often as `5k-1k`.
        Some((first, last)) if Some(first) < Rank::dan(1) => Ok(Range::new(last..=first)),
        _ => range.in_order(text),
    }
}

pub(super) fn komi(text: &str) -> Result<Range<f64>, ParseError> {
    // Alone, 375 is the komi that `KM[375]` is. At the end of a range it is a number of points.
    if let Some(komi) = whole::komi(text) {
        return Ok(Range::new(komi..=komi));
    }
    let finite = |end: &str| end.parse().ok().filter(|komi: &f64| komi.is_finite());
    let points = |end: &str| finite(end).or_else(|| whole::number(end));
    Range::parse(text, "5.5..7.5", points)?.in_order(text)
}

/// `0.01`, `0,01`, `1%` or `1/100`.
pub(super) fn share(text: &str) -> Result<f64, ParseError> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let share = if let Some(percent) = text.strip_suffix('%') {
        // Not divided, so that 0.7% is the very number that 0.007 is.
        number(&format!("{}e-2", percent.trim()))
    } else if text.contains('/') {
        fraction(text).map(|(part, count)| part as f64 / count as f64)
    } else {
        number(text)
    };
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| ParseError::expected("a share from 0 to 1, such as 0.01 or 1%", text))
}

/// The part's index from 0, and the number of parts.
pub(super) fn shard(text: &str) -> Result<(u64, u64), ParseError> {
    match fraction(text) {
        Some((part, count)) if (1..=count).contains(&part) => Ok((part - 1, count)),
        _ => Err(ParseError::expected(
            "K/N with K from 1 to N, such as 3/8",
            text,
        )),
    }
}

fn fraction(text: &str) -> Option<(u64, u64)> {
    let (part, count) = text.split_once('/')?;
    part.trim().parse().ok().zip(count.trim().parse().ok())
}

pub(super) fn switch(text: &str) -> Result<bool, ParseError> {
    let switch = text.to_ascii_lowercase().parse();
    switch.map_err(|_| ParseError::expected("true or false", text))
}
