//! Where tags, comments and white space end.
//!
//! Each function takes the bytes and an index, and gives an index. None looks more than
//! [`LOOKAHEAD`] bytes past the index that it gives.

use std::ops::Range;

use super::search::{find, leading_letters, skip_while};
use crate::text::BOM;

/// How much a stream must hold after a game to be sure of where the game ends.
pub(super) const LOOKAHEAD: usize = 2 * LONGEST_QUOTE;

/// How far a comment may run on after a tag that it quotes.
pub(super) const LONGEST_QUOTE: usize = 16 * 1024;

/// The longest tag name that the standard allows.
const LONGEST_NAME: usize = 255;

/// How far a tag's `[` may be from its first quotation mark.
const LONGEST_OPENING: usize = LONGEST_NAME + 16;

/// What begins nearly every game, and so marks one even in the middle of a line.
const EVENT: &[u8] = b"[Event \"";

fn starts_event(bytes: &[u8]) -> bool {
    (bytes.get(..EVENT.len())).is_some_and(|start| start.eq_ignore_ascii_case(EVENT))
}

/// White space, with the Ctrl-Z that ends files from DOS.
#[inline]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

#[inline]
pub(super) fn is_name_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric()
                || matches!(byte, b'_' | b'-' | b'+' | b'#' | b'=' | b':' | b'.');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

pub(super) fn is_tag_name(name: &[u8]) -> bool {
    (1..=LONGEST_NAME).contains(&name.len()) && name.iter().copied().all(is_name_byte)
}

pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |len| at + len)
}

pub(super) fn starts_line(bytes: &[u8], at: usize) -> bool {
    matches!(
        bytes[..at],
        [] | [.., b'\n' | b'\r'] | [.., 0xef, 0xbb, 0xbf]
    )
}

/// Skips white space, byte-order marks and `%` lines.
#[inline]
pub(super) fn skip_gap(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = skip_while(bytes, at, is_space);
        at = match bytes.get(at) {
            Some(b'%') if starts_line(bytes, at) => line_end(bytes, at),
            Some(0xef) if bytes[at..].starts_with(BOM) => at + BOM.len(),
            _ => return at,
        };
    }
}

/// If `[Name "` stands at `at`: the name, and where the value starts.
#[inline(always)]
pub(super) fn tag_opening(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    if let Some([b'[', rest @ ..]) = bytes[at..].first_chunk::<19>()
        && let len @ 1..=16 = leading_letters(*rest.first_chunk()?)
        && rest[len..len + 2] == *b" \""
    {
        return Some((at + 1..at + 1 + len, at + len + 3));
    }
    odd_tag_opening(bytes, at)
}

#[inline(never)]
fn odd_tag_opening(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let bytes = &bytes[..bytes.len().min(at + LONGEST_OPENING)];
    if bytes.get(at) != Some(&b'[') {
        return None;
    }
    let start = skip_while(bytes, at + 1, is_space);
    let name = start..skip_while(bytes, start, is_name_byte);
    let quote = skip_while(bytes, name.end, is_space);
    let opens = (1..=LONGEST_NAME).contains(&name.len()) && bytes.get(quote) == Some(&b'"');
    opens.then_some((name, quote + 1))
}

pub(super) struct TagExtent {
    pub(super) name: Range<usize>,
    pub(super) value: Range<usize>,
    pub(super) end: usize,
}

/// The tag whose `[` is at `at` or, if it is broken, where the next thing may start.
#[inline(always)]
pub(super) fn tag(bytes: &[u8], at: usize) -> Result<TagExtent, usize> {
    let Some((name, start)) = tag_opening(bytes, at) else {
        return Err(broken_tag_end(bytes, at));
    };
    let stop = find(bytes, start, [b'"', b'\\', b'\n', b'\r']);
    let (quote, end) = match bytes[stop..] {
        [b'"', b']', ..] => (stop, stop + 2),
        _ => odd_value_end(bytes, start)?,
    };
    let value = start..quote;
    Ok(TagExtent { name, value, end })
}

/// The closing quotation mark and the end of a tag whose value is not plain. Many programs never
/// escape, so `"The "Big" Open"]` and `"C:\games\"]` must both be read.
#[cold]
fn odd_value_end(bytes: &[u8], start: usize) -> Result<(usize, usize), usize> {
    let mut escaped_close = None;
    let mut at = start;
    loop {
        at = find(bytes, at, [b'"', b'\\', b'\n', b'\r']);
        match bytes[at..] {
            [b'\\', b'"', b']', ..] => {
                escaped_close = Some((at + 1, at + 3));
                at += 3;
            }
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [b'\\', ..] => at += 1,
            [b'"', ..] => {
                let bracket = skip_while(bytes, at + 1, |byte| byte == b' ' || byte == b'\t');
                if bytes.get(bracket) == Some(&b']') {
                    return Ok((at, bracket + 1));
                }
                at += 1;
                if at - start >= EVENT.len() && starts_event(&bytes[at - EVENT.len()..]) {
                    return Err(at - EVENT.len());
                }
            }
            _ => {
                let ends_line = |&(_, end): &(usize, usize)| bytes[end..at].trim_ascii().is_empty();
                return escaped_close.filter(ends_line).ok_or(at);
            }
        }
    }
}

#[cold]
fn broken_tag_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = find(bytes, at + 1, [b'[', b'\n', b'\r']);
        if bytes.get(at) != Some(&b'[') || starts_event(&bytes[at..]) {
            return at;
        }
    }
}

/// The `}` of the comment whose text starts at `start` or, if it has none, where its game ends.
#[inline(always)]
pub(super) fn comment_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let stop = find(bytes, start, [b'}', b'"']);
    match bytes.get(stop) {
        Some(b'}') => Ok(stop),
        _ => odd_comment_end(bytes, start),
    }
}

/// A game that is cut off inside a comment would swallow the games after it, up to the first that
/// has a comment. So a tag ends the game, unless the next brace is `}`: then it is only quoted.
#[cold]
fn odd_comment_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let mut at = start;
    loop {
        at = find(bytes, at, [b'}', b'[']);
        match bytes.get(at) {
            None => return Err(at),
            Some(b'}') => return Ok(at),
            _ if starts_event(&bytes[at..]) => break,
            _ if starts_line(bytes, at) && tag_opening(bytes, at).is_some() => break,
            _ => at += 1,
        }
    }
    let near = &bytes[..bytes.len().min(at + LONGEST_QUOTE)];
    let brace = find(near, at, [b'{', b'}']);
    match near.get(brace) {
        Some(b'}') => Ok(brace),
        _ => Err(at),
    }
}
