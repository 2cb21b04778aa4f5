//! The piece of a line that is shown with a fault. A line may be a whole game, or a whole database.

use std::ops::Range;

use kifu::{Charset, Game};
use kifu_output::printable;

/// The most characters that are shown before the span, of it, and after it.
const BEFORE: usize = 36;
const SPAN: usize = 32;
const AFTER: usize = 18;

/// Text with no control characters, and the part of it to underline.
pub(super) struct Excerpt {
    pub(super) text: String,
    pub(super) span: Range<usize>,
}

impl Excerpt {
    /// `None` if the span is of text that was skipped before the game.
    pub(super) fn new(game: &Game<'_>, span: &Range<u64>) -> Option<Self> {
        let within = |offset: u64| usize::try_from(offset.checked_sub(game.offset())?).ok();
        let (before, rest) = game.bytes().split_at_checked(within(span.start)?)?;
        let (spanned, after) = rest.split_at(rest.len().min((span.end - span.start) as usize));

        let mut text = line_end(before, game.charset());
        let start = text.len();
        let is_whole = push_line_start(spanned, SPAN, game.charset(), &mut text);
        let span = start..text.len();
        if is_whole {
            push_line_start(after, AFTER, game.charset(), &mut text);
        }
        Some(Self { text, span })
    }
}

fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Enough bytes for one character more than is shown, so that a cut character is never seen.
fn bytes_for(characters: usize) -> usize {
    4 * (characters + 2)
}

/// The last characters of the last line.
fn line_end(bytes: &[u8], charset: Charset) -> String {
    let window = &bytes[bytes.len().saturating_sub(bytes_for(BEFORE))..];
    let (line, is_cut) = match window.iter().rposition(is_line_break) {
        Some(at) => (&window[at + 1..], false),
        None if window.len() == bytes.len() => (window, false),
        None if charset == Charset::UTF_8 => (window, true),
        // Only after an ASCII byte is it certain that a character begins.
        None => (
            window
                .iter()
                .position(u8::is_ascii)
                .map_or(&[][..], |at| &window[at + 1..]),
            true,
        ),
    };
    let decoded = charset.decode(line);
    let shown = printable(&decoded);
    match shown.char_indices().nth_back(BEFORE) {
        Some((at, hidden)) => format!("…{}", &shown[at + hidden.len_utf8()..]),
        None if is_cut => format!("…{shown}"),
        None => shown.into_owned(),
    }
}

/// Appends the first characters of the first line, and tells whether that was all of `bytes`.
fn push_line_start(bytes: &[u8], most: usize, charset: Charset, text: &mut String) -> bool {
    let window = &bytes[..bytes.len().min(bytes_for(most))];
    let line = window.split(is_line_break).next().unwrap_or_default();
    let decoded = charset.decode(line);
    let shown = printable(&decoded);
    let mut characters = shown.chars();
    text.extend(characters.by_ref().take(most));
    let is_cut = characters.next().is_some();
    text.extend(is_cut.then_some('…'));
    !is_cut && line.len() == bytes.len()
}
