//! Ranges as people type them: `5`, `5..9`, `5-9`, `5+`, `>=5`, `..9`.

use std::fmt::Display;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use crate::error::ParseError;

#[derive(Clone, Copy, Debug)]
pub(super) struct Range<T>(Bound<T>, Bound<T>);

/// How the one value in a text bounds its range.
#[derive(Clone, Copy)]
enum Side {
    Exactly,
    From,
    Above,
    UpTo,
    Below,
}

/// What stands before the value, and after it.
#[rustfmt::skip]
const ONE_VALUE: [(&str, &str, Side); 21] = [
    ("", "", Side::Exactly), ("=", "", Side::Exactly), ("==", "", Side::Exactly),
    ("", "..", Side::From), ("", "..=", Side::From), ("", "+", Side::From), (">=", "", Side::From),
    ("≥", "", Side::From), ("", "or more", Side::From), ("", "以上", Side::From), ("", "이상", Side::From),
    ("..", "", Side::UpTo), ("..=", "", Side::UpTo), ("<=", "", Side::UpTo), ("≤", "", Side::UpTo),
    ("", "or less", Side::UpTo), ("", "以下", Side::UpTo), ("", "이하", Side::UpTo),
    ("up to", "", Side::UpTo), (">", "", Side::Above), ("<", "", Side::Below),
];

/// What stands between two values.
const BETWEEN: [&str; 6] = ["..=", "..", "-", "~", "〜", " to "];

/// Longer text is no range, and trying each of its hyphens would take quadratic time.
const LONGEST: usize = 200;

impl<T: PartialOrd + Copy> Range<T> {
    pub(super) fn new(bounds: impl RangeBounds<T>) -> Self {
        Self(bounds.start_bound().cloned(), bounds.end_bound().cloned())
    }

    /// `value` must read the whole of its text, or nothing. `example` is a range of this kind.
    pub(super) fn parse(
        text: &str,
        example: &str,
        value: impl Fn(&str) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let value = |text: &str| value(text.trim());
        let one = || {
            ONE_VALUE.into_iter().find_map(|(before, after, side)| {
                let value = value(text.strip_prefix(before)?.strip_suffix(after)?)?;
                Some(match side {
                    Side::Exactly => Self(Included(value), Included(value)),
                    Side::From => Self(Included(value), Unbounded),
                    Side::Above => Self(Excluded(value), Unbounded),
                    Side::UpTo => Self(Unbounded, Included(value)),
                    Side::Below => Self(Unbounded, Excluded(value)),
                })
            })
        };
        let two = || {
            let mut marks = BETWEEN.iter().flat_map(|mark| text.match_indices(mark));
            marks.find_map(|(at, mark)| {
                let (low, high) = (value(&text[..at])?, value(&text[at + mark.len()..])?);
                Some(Self(Included(low), Included(high)))
            })
        };
        // `1...5` would be read as from 1 to 0.5.
        let is_clear = text.len() <= LONGEST && !text.contains("...");
        is_clear
            .then(|| one().or_else(two))
            .flatten()
            .ok_or_else(|| {
                let expected = format_args!("one value, or a range such as {example}");
                ParseError::expected(expected, text)
            })
    }

    /// `convert` must keep the order.
    pub(super) fn map<U>(self, convert: impl Fn(T) -> U) -> Range<U> {
        Range(self.0.map(&convert), self.1.map(&convert))
    }

    /// Both ends, if the higher was given first.
    pub(super) fn reversed(&self) -> Option<(T, T)> {
        match *self {
            Self(Included(first), Included(last)) if first > last => Some((first, last)),
            _ => None,
        }
    }

    /// Refuses a range that holds nothing since its ends are the wrong way round.
    pub(super) fn in_order(self, text: &str) -> Result<Self, ParseError>
    where
        T: Display,
    {
        match self.reversed() {
            Some((first, last)) => Err(ParseError::expected(
                format_args!("the lower end first, as in {last}..{first}"),
                text,
            )),
            None => Ok(self),
        }
    }

    /// A value that is not known is in no range.
    pub(super) fn holds(&self, value: Option<T>) -> bool {
        value.is_some_and(|value| self.contains(&value))
    }
}

impl<T> RangeBounds<T> for Range<T> {
    fn start_bound(&self) -> Bound<&T> {
        self.0.as_ref()
    }

    fn end_bound(&self) -> Bound<&T> {
        self.1.as_ref()
    }
}
