//! Numbers and values as people read them.

use std::fmt;

/// Writes the text at the formatter's width. Without a width it allocates nothing.
#[inline]
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: impl fmt::Display) -> fmt::Result {
    match f.width() {
        Some(_) => f.pad(&text.to_string()),
        None => write!(f, "{text}"),
    }
}

/// `8,133`.
pub fn grouped(number: u64) -> String {
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_are_grouped_in_threes() {
        let texts = [0, 999, 1000, 123_456, 1_234_567].map(super::grouped);
        assert_eq!(texts, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }
}
