//! The words of movetext: moves, move numbers, glyphs and results.

use super::event::Event;
use super::glyph::Glyph;
use super::outcome::Outcome;
use super::search::skip_while;
use super::spelling;
use crate::notation::san::San;

/// The event for the word at the start of `rest`, if it has one, and the word's length.
pub(super) fn scan(rest: &[u8]) -> Option<(Option<Event<'static>>, usize)> {
    let digits_end = |from| skip_while(rest, from, |byte| byte.is_ascii_digit());
    let first = *rest.first()?;
    let (event, len) = if first == b'$' {
        let end = digits_end(1);
        let number = str::from_utf8(&rest[1..end]).ok()?.parse().ok()?;
        (Event::Glyph(Glyph::new(number)), end)
    } else if first.is_ascii_alphabetic()
        && let Some((san, len)) = San::scan(rest)
    {
        (Event::Move(san), len)
    } else if let Some((outcome, len)) = Outcome::scan(rest) {
        (Event::Outcome(outcome), len)
    } else if let Some((glyph, len)) = Glyph::scan(rest) {
        // `--+` is a symbol, but a lone `--` is a move.
        match San::scan(rest) {
            Some((san, longer)) if longer > len => (Event::Move(san), longer),
            _ => (Event::Glyph(glyph), len),
        }
    } else if let Some((san, len)) = San::scan(rest) {
        (Event::Move(san), len)
    } else if let len @ 1.. = digits_end(0) {
        // A move number without its dot.
        return (!matches!(rest.get(len), Some(b'-' | b'/'))).then_some((None, len));
    } else {
        return Some((None, spelling::filler(rest)?));
    };
    Some((Some(event), len))
}

/// The length of the move number, with its dots, that begins with the digit `rest[0]`.
#[inline(always)]
pub(super) fn move_number(rest: &[u8]) -> Option<usize> {
    match rest.first_chunk::<6>() {
        Some([_, b'.', b' ', ..]) => Some(3),
        Some([_, b'0'..=b'9', b'.', b' ', ..]) => Some(4),
        Some([_, b'.', b'.', b'.', b' ', _]) => Some(5),
        Some([_, b'0'..=b'9', b'.', b'.', b'.', b' ']) => Some(6),
        _ => {
            let dot = skip_while(rest, 1, |byte| byte.is_ascii_digit());
            (rest.get(dot) == Some(&b'.')).then(|| skip_while(rest, dot, |byte| byte == b'.'))
        }
    }
}
