//! Making a record's text safe to draw.

use kifu::internal::is_unprintable;
use kifu::{NodeRef, Value};

const LONGEST_NAME: usize = 200;

/// What the annotations of a move say.
const JUDGEMENTS: [(&str, &str); 4] = [
    ("TE", "Good move."),
    ("IT", "Interesting move."),
    ("DO", "Doubtful move."),
    ("BM", "Bad move."),
];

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

/// The name of a figure or a problem.
pub(super) fn short_name(name: Value<'_>) -> String {
    printable(&name.simple_text(), LONGEST_NAME)
}

/// The printable lines of some texts.
pub(super) fn lines<'a>(texts: impl IntoIterator<Item = Value<'a>>) -> Vec<String> {
    let mut lines = Vec::new();
    for text in texts.into_iter().map(|text| text.text()) {
        lines.extend(text.trim().lines().map(|line| printable(line, usize::MAX)));
    }
    lines
}

/// How a node judges its move, then its name and its comment.
pub(super) fn lines_of_node(node: NodeRef<'_>) -> Vec<String> {
    let judgements = JUDGEMENTS
        .iter()
        .filter(|(name, _)| node.get(name).is_some());
    let judgements = judgements.map(|&(_, words)| words.to_owned());
    (judgements.chain(lines(node.values("N").chain(node.values("C"))))).collect()
}

pub(super) fn has_text(node: NodeRef<'_>) -> bool {
    !lines_of_node(node).is_empty()
}

/// Printable text as the content of an element of SVG or HTML.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
