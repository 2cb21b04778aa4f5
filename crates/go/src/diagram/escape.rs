//! Making a record's text safe to draw.

/// A record's text, cut short and without what would steer a terminal or is forbidden in XML.
pub(super) fn printable(text: &str, longest: usize) -> String {
    let is_unsafe = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        c.is_control() || reorders || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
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
