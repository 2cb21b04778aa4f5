//! Making a record's text safe to draw.

use kifu::internal::is_unprintable;

/// A record's text, cut short and without what would steer a terminal or is forbidden in XML.
pub(super) fn printable(text: &str, longest: usize) -> String {
    let is_unsafe = |c| is_unprintable(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut chars = text.trim().chars().map(|c| match c {
        '\t' => ' ',
        c if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    });
    let mut short: String = chars.by_ref().take(longest).collect();
    short.extend(chars.next().map(|_| '…'));
    short
}

/// Printable text as the content of an element of SVG or HTML.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
