//! The forms that FF\[4\] demands of `DT` and `RE`.

use crate::info::date::Date;

/// `1996-12-27,28,1997-01-03`: dates between commas, each of which may leave out the year, or the
/// year and the month, of the one before.
pub(super) fn is_date(text: &str) -> bool {
    let mut dates = text.as_bytes().split(|&byte| byte == b',');
    dates
        .try_fold(None, |last, date| next_date(date, last).map(Some))
        .is_some()
}

fn next_date(text: &[u8], last: Option<Date>) -> Option<Date> {
    let number = |digits: [u8; 2]| {
        str::from_utf8(&digits)
            .ok()?
            .parse()
            .ok()
            .filter(|&number| number > 0 && digits[0] != b'+')
    };
    match (
        text,
        last.map(|last| (last.year(), last.month(), last.day())),
    ) {
        (&[m, n, b'-', d, e], Some((year, Some(_), _))) => {
            Date::new(year, number([m, n])?, number([d, e])?)
        }
        (&[d, e], Some((year, Some(month), Some(_)))) => {
            Date::new(year, month.into(), number([d, e])?)
        }
        (&[m, n], Some((year, Some(_), None))) => Date::new(year, number([m, n])?, 0),
        _ => str::from_utf8(text).ok()?.parse().ok(),
    }
}

pub(super) fn is_result(text: &str, is_go: bool) -> bool {
    let Some(("B+" | "W+", how)) = text.split_at_checked(2) else {
        return matches!(text, "0" | "Draw" | "Void" | "?");
    };
    // Backgammon has a score before a resignation: `B+6R`.
    let word = if is_go {
        how
    } else {
        how.trim_start_matches(|c: char| c.is_ascii_digit())
    };
    matches!(word, "" | "R" | "Resign" | "T" | "Time" | "F" | "Forfeit")
        || is_decimal(how.as_bytes())
}

/// A Number in its usual form.
pub(super) fn is_digits(raw: &[u8]) -> bool {
    matches!(raw.len(), 1..=18) && raw.iter().all(u8::is_ascii_digit)
}

/// A Real in its usual form.
pub(super) fn is_decimal(raw: &[u8]) -> bool {
    raw.splitn(2, |&byte| byte == b'.').all(is_digits)
}
