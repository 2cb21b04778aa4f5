//! Finds a date in free text. Each form has a function, and the first to match wins.

use std::ops::RangeInclusive;

use super::Date;
use crate::info::amount::integer;
use crate::info::scanner::{Scanner, Vocabulary, fold};

/// Outside these, four digits are a placeholder such as `9999`, or no year at all.
const YEARS: RangeInclusive<u64> = 100..=2199;

#[rustfmt::skip]
const MONTHS: &Vocabulary<u64> = &[
    (1, &["january", "jan"]), (2, &["february", "feb"]), (3, &["march", "mar"]),
    (4, &["april", "apr"]), (5, &["may"]), (6, &["june", "jun"]), (7, &["july", "jul"]),
    (8, &["august", "aug"]), (9, &["september", "sept", "sep"]), (10, &["october", "oct"]),
    (11, &["november", "nov"]), (12, &["december", "dec"]),
];

/// Eras, each with the year before its first.
const ERAS: &Vocabulary<u64> = &[
    (1867, &["明治", "meiji"]),
    (1911, &["大正", "taisho", "民国", "民國"]),
    (1925, &["昭和", "showa"]),
    (1988, &["平成", "heisei"]),
    (2018, &["令和", "reiwa"]),
];

/// Japan's months were lunar before this year.
const FIRST_GREGORIAN_YEAR: u16 = 1873;

const YEAR_MARKS: &[&str] = &["年", "년"];
const SERIAL_MARKS: &[&str] = &["game", "round", "no.", "#", "第", "제"];
/// What may stand between the days and months of a list or a range.
#[rustfmt::skip]
const GLUE: &[&str] = &[
    " ", ",", ".", "-", "/", "~", "&", "+", "st", "nd", "rd", "th", "of", "and", "to", "through",
    "until", "till", "en", "tot", "et", "au", "und", "bis", "y", "e", "al", "och",
];
const SEPARATORS: [&str; 6] = ["-", "/", ".", "_", " ", ","];

impl Date {
    /// Finds the first date in a text, as far as it is certain: `03/04/2001` gives only the year.
    pub fn find(text: &str) -> Option<Date> {
        let standard = text
            .parse()
            .ok()
            .filter(|date: &Date| YEARS.contains(&date.year.into()));
        standard.or_else(|| first_date(&fold(text)))
    }

    /// The date, if the text holds nothing else and every part of it is certain.
    pub(in crate::info) fn whole(text: &str) -> Option<Date> {
        let text = fold(text);
        let mut scanner = Scanner { rest: text.trim() };
        if let Ok(date) = scanner.rest.parse() {
            return Some(date);
        }
        let is_open = scanner.rest.ends_with(['-', '/', '_', ',', '~']) || text.contains("..");
        let date = any_form(&mut scanner)?;
        scanner.eat(&[".", "年", "년"]);
        let parts = 1 + usize::from(date.month > 0) + usize::from(date.day > 0);
        (scanner.rest.is_empty() && !is_open && count_parts(&text) == parts).then_some(date)
    }
}

fn first_date(text: &str) -> Option<Date> {
    let mut scanner = Scanner { rest: text };
    loop {
        let mut start = scanner;
        if let Some(date) = any_form(&mut scanner).or_else(|| scanner.attempt(after_a_day)) {
            // `1861/2` may be February, or two years.
            let is_doubtful = date.day == 0 && year(&mut start).is_some_and(|y| spans(start, y));
            let month = if is_doubtful { 0 } else { date.month };
            return Some(Date { month, ..date });
        }
        // In `Game 1234, 2001-03-03` the first number is no year, but in `Game 2001-03-03` it is.
        let serial = scanner.attempt(|scanner| {
            scanner.eat(SERIAL_MARKS).then_some(())?;
            let number = integer(scanner.skip_spaces()).filter(|&number| number < 10_000)?;
            (!scanner.rest.starts_with(['-', '/', '.', '年', '년'])).then_some(number)
        });
        if serial.is_none() && scanner.attempt(time).is_none() && integer(&mut scanner).is_none() {
            scanner.other()?;
        }
    }
}

fn any_form(scanner: &mut Scanner<'_>) -> Option<Date> {
    [with_era, compact, year_first, year_last, with_month_name]
        .into_iter()
        .find_map(|form: fn(&mut Scanner<'_>) -> Option<Date>| scanner.attempt(form))
}

/// How many years, months and days a text names.
fn count_parts(text: &str) -> usize {
    let (mut scanner, mut parts) = (Scanner { rest: text }, 0);
    while !scanner.rest.is_empty() {
        parts += match integer(&mut scanner) {
            Some(..10_000) => 1,
            Some(10_000_000..100_000_000) => 3,
            Some(_) => 4,
            None if scanner.word(MONTHS).is_some() => 1,
            None => usize::from(scanner.other() == Some('元')),
        };
    }
    parts
}

/// Whether the end of the next year follows, as in `1861/2` or `1861-62`.
fn spans(mut scanner: Scanner<'_>, year: u16) -> bool {
    let (year, is_slash) = (u64::from(year) + 1, scanner.rest.starts_with('/'));
    let next = scanner
        .eat(&["/", "-"])
        .then(|| integer(&mut scanner))
        .flatten();
    next.is_some_and(|next| {
        [year % 10, year % 100, year].contains(&next) && (is_slash || next > 12)
    })
}

/// Four digits, Arabic or Chinese.
fn year(scanner: &mut Scanner<'_>) -> Option<u16> {
    let start = scanner.rest;
    let year = integer(scanner)?;
    let digits = start[..start.len() - scanner.rest.len()].chars().count();
    let is_decade = scanner.eat(&["s", "'s", "年代", "년대"]);
    (digits == 4 && YEARS.contains(&year) && !is_decade).then_some(year as u16)
}

/// One or two digits that do not begin a time of day.
fn small_number(scanner: &mut Scanner<'_>) -> Option<u64> {
    let digits = scanner.run(u8::is_ascii_digit);
    (digits.len() <= 2 && !scanner.rest.starts_with(':')).then(|| digits.parse().ok())?
}

/// `昭和8年10月16日`
fn with_era(scanner: &mut Scanner<'_>) -> Option<Date> {
    let before = scanner.word(ERAS)?;
    let is_first = scanner.skip_spaces().eat(&["元"]);
    let count = if is_first { 1 } else { integer(scanner)? };
    let year = (1..200).contains(&count).then(|| (before + count) as u16)?;
    let date = after_year(scanner, year);
    let is_lunar = year < FIRST_GREGORIAN_YEAR;
    Date::new(year, 0, 0).filter(|_| is_lunar).or(Some(date))
}

/// `20230120`, perhaps with the time of day joined on.
fn compact(scanner: &mut Scanner<'_>) -> Option<Date> {
    let digits = scanner.run(u8::is_ascii_digit);
    let number: u64 = matches!(digits.len(), 8 | 12 | 14).then(|| digits[..8].parse().ok())??;
    let (year, month, day) = (number / 10_000, number / 100 % 100, number % 100);
    (year >= 1000 && YEARS.contains(&year) && month <= 12 && day <= 31)
        .then(|| Date::as_far_as_valid(year as u16, month, day))
}

/// `2000/2/16`, `2018. 4. 24.`, `2018年4月24日`, `2001 Mar 3` or a year alone.
fn year_first(scanner: &mut Scanner<'_>) -> Option<Date> {
    let year = year(scanner)?;
    Some(after_year(scanner, year))
}

fn after_year(scanner: &mut Scanner<'_>, year: u16) -> Date {
    let marked = scanner.attempt(|scanner| {
        let mut part = |marks: &[&str]| {
            let number = integer(scanner.skip_spaces());
            scanner.skip_spaces().eat(marks).then_some(number)
        };
        part(YEAR_MARKS)?;
        let month = part(&["月", "월"]).flatten()?;
        // In `3月4、5日` the first day has no mark of its own.
        Some((
            month,
            part(&["日", "号", "號", "일", "-", "~", ",", ".", "、"])
                .flatten()
                .unwrap_or(0),
        ))
    });
    let (month, day) = marked.or_else(|| separated(scanner)).unwrap_or((0, 0));
    Date::as_far_as_valid(year, month, day)
}

/// The `-04-24` after a year.
fn separated(scanner: &mut Scanner<'_>) -> Option<(u64, u64)> {
    let separator = SEPARATORS
        .into_iter()
        .find(|separator| scanner.eat(&[separator]))?;
    let named = scanner.skip_spaces().word(MONTHS);
    let month = named.or_else(|| small_number(scanner))?;
    let day = scanner.attempt(|scanner| {
        // In `1934.02-03` the second separator begins a range of months.
        small_number(scanner.eat(&[separator]).then_some(scanner)?.skip_spaces())
    });
    // `1846 2nd game` has no month.
    (!matches!(separator, " " | ",") || named.is_some() || day.is_some())
        .then_some((month, day.unwrap_or(0)))
}

/// `24.04.2018`, `4/24/2018` or `04/2018`.
fn year_last(scanner: &mut Scanner<'_>) -> Option<Date> {
    let first = small_number(scanner)?;
    let separator = ["-", "/", "."]
        .into_iter()
        .find(|separator| scanner.eat(&[separator]))?;
    if let Some(year) = scanner.attempt(year) {
        // `3/2001-05-06` is a round's number and a date.
        let stands_alone = !scanner.rest.starts_with(['-', '/', '.', '年']);
        return stands_alone.then(|| Date::as_far_as_valid(year, first, 0));
    }
    let second = small_number(scanner.skip_spaces())?;
    // In `23-24/05/2001` that was the last day of a range, and the month is still to come.
    let second = if scanner.eat(&[separator]) {
        second
    } else {
        let month = scanner.eat(&["/", "."]).then(|| small_number(scanner))??;
        scanner.eat(&["/", "."]).then_some(month)?
    };
    scanner.skip_spaces();
    let (month, day) = match (first, second) {
        (13.., _) => (second, first),
        (_, 13..) => (first, second),
        _ if first == second => (first, second),
        _ => (0, 0),
    };
    Some(Date::as_far_as_valid(year(scanner)?, month, day))
}

/// `3 March 2001`, `March 3rd, 2001`, `30 Dec - 2 Jan 2001` or `Sat Mar 3 12:00:00 UTC 2001`.
fn with_month_name(scanner: &mut Scanner<'_>) -> Option<Date> {
    /// Enough for any range, and it keeps the search linear.
    const MOST_PARTS: usize = 24;

    let (mut day, mut first_month, mut last_month) = (None, None, 0);
    for part in 0..MOST_PARTS {
        if let Some(month) = scanner.word(MONTHS) {
            (first_month, last_month) = (first_month.or(Some(month)), month);
        } else if let Some(number) = scanner.attempt(small_number) {
            // After a second month's name, a number is no longer the first day.
            day = day.or((first_month.is_none_or(|first| first == last_month)).then_some(number));
        } else if let Some(year) = scanner.attempt(year) {
            let month = first_month?;
            let year = year - u16::from(last_month < month && !spans(*scanner, year));
            return Some(Date::as_far_as_valid(year, month, day.unwrap_or(0)));
        } else if part > 0 && scanner.attempt(time).is_some() {
            // The name of a time zone.
            scanner.skip_spaces().run(u8::is_ascii_uppercase);
        } else if part == 0 || !scanner.eat(GLUE) {
            break;
        }
    }
    None
}

/// `14 & 15/11/1931`, or `5 ja 9 November 1931`: the number before may be the first day.
fn after_a_day(scanner: &mut Scanner<'_>) -> Option<Date> {
    let first = small_number(scanner)?;
    let between = scanner.run(|byte| !byte.is_ascii_digit() && byte.is_ascii());
    let is_serial = between.contains("game") || between.contains("round");
    (between.len() <= 8 && !is_serial).then_some(())?;
    let date = (scanner.attempt(year_last)).or_else(|| with_month_name(scanner))?;
    (first < date.day.into()).then_some(Date { day: 0, ..date })
}

/// `12:00` or `12:00:00`.
fn time(scanner: &mut Scanner<'_>) -> Option<()> {
    let is_part =
        |scanner: &mut Scanner<'_>| matches!(scanner.run(u8::is_ascii_digit).len(), 1 | 2);
    let is_time = is_part(scanner) && scanner.eat(&[":"]) && is_part(scanner);
    (is_time && (!scanner.eat(&[":"]) || is_part(scanner))).then_some(())
}
