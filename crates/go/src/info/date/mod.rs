//! Dates that may lack their day or month.

mod find;

use std::fmt;
use std::str::FromStr;

use crate::error::ParseError;

/// A year, a month or a day. It displays as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
///
/// Dates sort as that text does, so a year comes just before its first month. To test against a
/// period, compare [`first_day`](Self::first_day) and [`last_day`](Self::last_day).
///
/// ```
/// use kifu_go::Date;
///
/// let played = Date::find("played on 3 March 2001").unwrap();
/// let until: Date = "2001-03".parse()?;
/// assert_eq!(played.to_string(), "2001-03-03");
/// assert!(played.last_day() <= until.last_day());
/// # Ok::<(), kifu_go::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    /// 0 if unknown, and then so is the day.
    month: u8,
    /// 0 if unknown.
    day: u8,
}

impl Date {
    /// The date, if the calendar has it. A month or day of 0 is unknown.
    pub(crate) fn new(year: u16, month: u16, day: u16) -> Option<Date> {
        let date = Date::as_far_as_valid(year, month.into(), day.into());
        ((month, day) == (date.month.into(), date.day.into())).then_some(date)
    }

    /// Keeps the month and the day only if the calendar has them.
    fn as_far_as_valid(year: u16, month: u64, day: u64) -> Date {
        let month = if month <= 12 { month as u8 } else { 0 };
        let is_valid = day <= days_in(year, month).into();
        let day = if is_valid { day as u8 } else { 0 };
        Date { year, month, day }
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> Option<u8> {
        (self.month > 0).then_some(self.month)
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<u8> {
        (self.day > 0).then_some(self.day)
    }

    /// The earliest day that this date can mean.
    #[must_use]
    pub fn first_day(self) -> Date {
        Date {
            year: self.year,
            month: self.month.max(1),
            day: self.day.max(1),
        }
    }

    /// The latest day that this date can mean.
    #[must_use]
    pub fn last_day(self) -> Date {
        let month = self.month().unwrap_or(12);
        Date {
            year: self.year,
            month,
            day: self.day().unwrap_or(days_in(self.year, month)),
        }
    }
}

fn days_in(year: u16, month: u8) -> u8 {
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        0 => 0,
        2 => 28 + u8::from(leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |number: u16, place: u16| b'0' + (number / place % 10) as u8;
        let (y, m, d) = (self.year, self.month.into(), self.day.into());
        #[rustfmt::skip]
        let text = [
            digit(y, 1000), digit(y, 100), digit(y, 10), digit(y, 1),
            b'-', digit(m, 10), digit(m, 1),
            b'-', digit(d, 10), digit(d, 1),
        ];
        let length = 4 + 3 * usize::from(m > 0) + 3 * usize::from(d > 0);
        f.pad(str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Date({self})")
    }
}

/// Reads exactly `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, so that a mistyped date is an error and not a
/// shorter date. [`Date::find`] reads the other forms.
impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Date, ParseError> {
        exact(text.as_bytes()).ok_or(ParseError::expected(
            "a date such as 2015, 2015-04 or 2015-04-30",
        ))
    }
}

fn exact(text: &[u8]) -> Option<Date> {
    let positive = |digits: &[u8]| {
        let append = |number: u16, digit: &u8| {
            digit
                .is_ascii_digit()
                .then(|| number * 10 + u16::from(digit - b'0'))
        };
        digits
            .iter()
            .try_fold(0, append)
            .filter(|&number| number > 0)
    };
    let (year, rest) = text.split_at_checked(4)?;
    let (month, day) = match *rest {
        [] => (0, 0),
        [b'-', m, n] => (positive(&[m, n])?, 0),
        [b'-', m, n, b'-', d, e] => (positive(&[m, n])?, positive(&[d, e])?),
        _ => return None,
    };
    Date::new(positive(year)?, month, day)
}
