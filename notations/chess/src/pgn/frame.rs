//! Where each game ends, found without reading its moves.
//!
//! Slices and streams are both cut by [`frame`], so they cannot disagree.

use super::extent::{self, LONGEST_QUOTE};
use super::outcome::Outcome;
use super::repair;
use super::search::{find, next_notable, skip_while};
use crate::notation::san::San;

/// The first thing in some input. Each field is an index into that input.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) start: usize,
    /// Where the tags end, or `None` if this is stray text and no game.
    pub(super) movetext: Option<usize>,
    /// Where the thing after this one starts.
    pub(super) next: usize,
}

/// Frames the first game. The answer holds for any longer input, provided that `bytes` go on for
/// [`extent::LOOKAHEAD`] after `next`. If there is nothing but white space, `start` is the end.
pub(super) fn frame(bytes: &[u8], recovers: bool) -> Frame {
    let start = extent::skip_gap(bytes, 0);
    let (movetext, next) = match header(bytes, start, recovers) {
        Header::Alone { end, next } => (Some(end), next),
        Header::BeforeMoves { end } => (Some(end), movetext_end(bytes, end, recovers)),
        Header::Absent { first } if begins_moves(&bytes[first..]) => {
            (Some(start), movetext_end(bytes, start, recovers))
        }
        Header::Absent { first } => (
            None,
            stray_text_end(bytes, skip_unclosed_comment(bytes, first), recovers),
        ),
    };
    Frame {
        start,
        movetext,
        next,
    }
}

enum Header {
    /// No tag. `first` is the first thing that is not a whole comment.
    Absent {
        first: usize,
    },
    BeforeMoves {
        end: usize,
    },
    /// Tags that the next game's tags follow.
    Alone {
        end: usize,
        next: usize,
    },
}

/// A blank line cannot end the tags, since ChessBase writes one among them. What shows that a game
/// had no movetext is that its first tag, or `Event`, comes again.
fn header(bytes: &[u8], start: usize, recovers: bool) -> Header {
    let mut at = skip_comments(bytes, start);
    let Some(first_name) = tag_name(bytes, at, recovers) else {
        return Header::Absent { first: at };
    };
    let mut has_event = false;
    let mut previous: Option<&[u8]> = None;
    let mut end = start;
    loop {
        let follows_closely = || !has_blank_line(&bytes[end..at]);
        if let Some(line_end) = other_tag_end(bytes, at, first_name[0]) {
            (previous, end) = (None, line_end);
        } else if bytes.get(at) == Some(&b'[') {
            let tag = match extent::tag(bytes, at) {
                Err(end) if recovers => repair::tag(bytes, at, end).ok_or(end),
                tag => tag,
            };
            let name = match &tag {
                Ok(tag) => &bytes[tag.name.clone()],
                Err(_) => tag_name(bytes, at, recovers).unwrap_or_default(),
            };
            let is = |other: &[u8]| name.eq_ignore_ascii_case(other);
            let is_event = is(b"Event");
            let again = end > start && (is(first_name) || (is_event && has_event));
            // A line that is merely doubled starts nothing.
            if again && !(previous.is_some_and(is) && follows_closely()) {
                return Header::Alone { end, next: at };
            }
            has_event |= is_event;
            previous = tag.is_ok().then_some(name);
            end = tag.map_or_else(|end| end, |tag| tag.end);
        } else if follows_closely()
            && let Some(line_end) = stray_line_end(bytes, at, recovers)
        {
            (previous, end) = (None, line_end);
        } else {
            return Header::BeforeMoves { end };
        }
        at = match bytes[end..] {
            [b'\n', b'[', ..] => end + 1,
            [b'\r', b'\n', b'[', ..] => end + 2,
            _ => skip_comments(bytes, end),
        };
    }
}

/// The name of the tag that opens at `at`, if one does.
#[inline(always)]
fn tag_name(bytes: &[u8], at: usize, recovers: bool) -> Option<&[u8]> {
    match extent::tag_opening(bytes, at) {
        Some((name, _)) => Some(&bytes[name]),
        None if recovers => repair::curly_tag_name(bytes, at),
        None => None,
    }
}

/// A short cut past a line with one pair of brackets, whose initial shows that it starts no game.
#[inline]
fn other_tag_end(bytes: &[u8], at: usize, first_initial: u8) -> Option<usize> {
    let [b'[', initial @ b'A'..=b'Z', ..] = bytes[at..] else {
        return None;
    };
    let stop = find(bytes, at + 1, *b"[]\n\r");
    let may_start_game = initial == b'E' || initial == first_initial.to_ascii_uppercase();
    (!may_start_game && matches!(bytes[stop..], [b']', b'\n' | b'\r', ..])).then_some(stop + 1)
}

/// The end of a line that stands among tags and is no movetext, such as the second half of a value
/// that a mail program wrapped. The tags after it are not a new game.
fn stray_line_end(bytes: &[u8], at: usize, recovers: bool) -> Option<usize> {
    let rest = &bytes[at..];
    if begins_moves(rest) || Outcome::scan(rest).is_some() || rest.starts_with(b"{") {
        return None;
    }
    let near = &bytes[..bytes.len().min(at + LONGEST_QUOTE)];
    let end = extent::line_end(near, at);
    let next = skip_while(near, end, extent::is_space);
    let among_tags = tag_name(near, next, recovers).is_some() && !has_blank_line(&near[end..next]);
    among_tags.then_some(end)
}

fn has_blank_line(gap: &[u8]) -> bool {
    let count = |line_end| gap.iter().filter(|&&byte| byte == line_end).count();
    match count(b'\n') {
        0 => count(b'\r') > 1,
        lines => lines > 1,
    }
}

/// Skips white space and whole comments.
#[inline]
fn skip_comments(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = extent::skip_gap(bytes, at);
        at = match bytes.get(at) {
            Some(b';') => extent::line_end(bytes, at),
            Some(b'{') => match extent::comment_end(bytes, at + 1) {
                Ok(brace) => brace + 1,
                Err(_) => return at,
            },
            _ => return at,
        };
    }
}

/// Skips the comment that stopped [`skip_comments`], if one did. The next frame must not start
/// within text that has been searched for a `}`, or a file of such comments takes quadratic time.
fn skip_unclosed_comment(bytes: &[u8], at: usize) -> usize {
    match bytes.get(at) {
        Some(b'{') => extent::comment_end(bytes, at + 1).unwrap_or_else(|cut| cut),
        _ => at,
    }
}

/// Whether `bytes` begin with a move, or with a number that leads to one.
fn begins_moves(bytes: &[u8]) -> bool {
    let near = &bytes[..bytes.len().min(64)];
    let digits = skip_while(near, 0, |byte| byte.is_ascii_digit());
    let after = skip_while(near, digits, |byte| byte == b'.' || extent::is_space(byte));
    let is_first_number = near.starts_with(b"1.") && !near.get(2).is_some_and(u8::is_ascii_digit);
    // A rule of dashes is not a null move.
    is_first_number || San::scan(&near[after..]).is_some_and(|(san, _)| !san.is_null())
}

/// The next tag, or the next line that begins a game without tags.
fn stray_text_end(bytes: &[u8], from: usize, recovers: bool) -> usize {
    let begins_game = |&at: &usize| match bytes[at] {
        b'[' => tag_name(bytes, at, recovers).is_some(),
        _ => extent::starts_line(bytes, at) && begins_moves(&bytes[at..]),
    };
    memchr::memchr2_iter(b'[', b'1', &bytes[from..])
        .map(|distance| from + distance)
        .find(begins_game)
        .unwrap_or(bytes.len())
}

/// Movetext ends after its result and any comments on that, or else at the next tag.
fn movetext_end(bytes: &[u8], mut at: usize, recovers: bool) -> usize {
    let mut depth = 0usize;
    loop {
        at = next_notable(bytes, at);
        let Some(&byte) = bytes.get(at) else {
            return at;
        };
        match byte {
            b'{' => match extent::comment_end(bytes, at + 1) {
                Ok(brace) => at = brace,
                Err(cut) => return cut,
            },
            b';' => at = extent::line_end(bytes, at) - 1,
            b'%' if extent::starts_line(bytes, at) => at = extent::line_end(bytes, at) - 1,
            b'[' if tag_name(bytes, at, recovers).is_some() => return at,
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => {
                if let Some(end) = outcome_end(bytes, at) {
                    return skip_unclosed_comment(bytes, skip_comments(bytes, end));
                }
            }
            _ => {}
        }
        at += 1;
    }
}

/// The end of the result that the notable byte at `at` is a part of.
fn outcome_end(bytes: &[u8], at: usize) -> Option<usize> {
    let start = match bytes[..=at] {
        [.., b'*'] => return Some(at + 1),
        [.., b'0' | b'1' | 0xc2, _] => at - 1,
        [.., 0xbd] => at,
        _ => return None,
    };
    let within_word = bytes[..start].last().is_some_and(u8::is_ascii_alphanumeric);
    let (_, len) = Outcome::scan(&bytes[start..]).filter(|_| !within_word)?;
    Some(start + len)
}
