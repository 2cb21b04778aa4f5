//! Text that is not PGN: what is wrong with it, and what recovery reads it as.

use std::ops::Range;

use super::event::{Comment, Event, Style, Tag};
use super::extent::{self, TagExtent};
use super::search::{find, skip_while};
use super::word;
use crate::error::{Error, ErrorKind, quote_line};

/// How far a repair looks for the end of a tag or a comment. It keeps the time linear.
const REACH: usize = 4096;

/// How many comments may stand side by side within another.
const MOST_INNER_COMMENTS: usize = 8;

/// What people and word processors put round a tag's value, in UTF-8.
const QUOTES: [&str; 11] = ["\"", "“", "”", "„", "‟", "″", "＂", "''", "'", "‘", "’"];

/// `“`, `”`, `„`, `‘` and `’` in Windows-1252, and in its Cyrillic and Central European kin.
const LEGACY_QUOTES: &[u8] = b"\x93\x94\x84\x91\x92";

/// Punctuation beyond ASCII that may stand before a move. Any other sign may be the move's piece,
/// as the `¤` of `¤f3` is in a figurine font.
const PUNCTUATION: [&str; 9] = ["，", "、", "。", "–", "—", "“", "”", "‘", "’"];

/// The kinds of faulty text.
#[derive(Clone, Copy)]
pub(super) enum Slip {
    /// Anything among the tags that is not one.
    Tag,
    /// Anything in movetext that is no token.
    Word,
    /// A `)` outside all variations.
    Parenthesis,
    NestedComment,
}

impl Slip {
    /// The error for the slip at `at` when it is not repaired, and the bytes at fault.
    pub(super) fn error(self, bytes: &[u8], at: usize) -> (Error, Range<usize>) {
        let in_word = |byte| !extent::is_space(byte) && !b"{}();".contains(&byte);
        let end = match self {
            Self::Tag => extent::line_end(bytes, at),
            Self::Word => skip_while(bytes, at + 1, in_word),
            Self::Parenthesis | Self::NestedComment => at + 1,
        };
        let (kind, message) = self.describe(&bytes[at..end]);
        (Error::new(kind, message), at..end)
    }

    fn describe(self, text: &[u8]) -> (ErrorKind, String) {
        let (kind, problem) = match (self, text) {
            (Self::Parenthesis, _) => {
                return (
                    ErrorKind::UnopenedVariation,
                    "this `)` closes no variation".to_owned(),
                );
            }
            (Self::Tag, _) => (
                ErrorKind::BadTag,
                "is not a tag of the form [Name \"value\"]",
            ),
            (Self::NestedComment, _) => (
                ErrorKind::BadToken,
                "has a `{` inside; comments do not nest",
            ),
            (Self::Word, [b'$', ..]) => (ErrorKind::BadToken, "is not a glyph from $0 to $255"),
            (Self::Word, [b'}', ..]) => (
                ErrorKind::BadToken,
                "closes no comment; comments do not nest",
            ),
            (Self::Word, _) => (ErrorKind::BadToken, "is not a move"),
        };
        (kind, format!("{} {problem}", quote_line(text)))
    }
}

/// What some faulty text is read as, and where it ends.
pub(super) struct Repair<'a> {
    pub(super) event: Option<Event<'a>>,
    pub(super) end: usize,
}

impl<'a> Repair<'a> {
    pub(super) fn pass_over(end: usize) -> Self {
        Self { event: None, end }
    }

    fn comment(text: &'a [u8], end: usize) -> Self {
        let event = Some(Event::Comment(Comment::stored(text, Style::Braces)));
        Self { event, end }
    }

    /// Says what was wrong with `text`, and what was done.
    pub(super) fn report(&self, slip: Slip, text: &[u8]) -> Error {
        let (kind, problem) = slip.describe(text);
        let action = match self.event {
            Some(Event::Tag(_)) => "it is read as one",
            Some(_) => "it is read as a comment",
            None => "it is passed over",
        };
        Error::new(kind, format!("{problem}; {action}"))
    }
}

/// Reads the text at `at`, which stands among the tags and is not a valid one.
pub(super) fn in_header(bytes: &[u8], at: usize) -> Repair<'_> {
    let end = extent::tag(bytes, at).map_or_else(|end| end, |tag| tag.end);
    if let Some(TagExtent { name, value, end }) = tag(bytes, at, end) {
        let event = Some(Event::Tag(Tag::stored(&bytes[name], &bytes[value])));
        return Repair { event, end };
    }
    let end = extent::line_end(&bytes[..end], at);
    let text = &bytes[at..end];
    let has_words = !text
        .iter()
        .all(|&byte| byte.is_ascii_punctuation() || extent::is_space(byte));
    // Between braces, such text could read back as the next game's tag.
    let comment = Comment::stored(text, Style::RestOfLine);
    let event = has_words.then_some(Event::Comment(comment));
    Repair { event, end }
}

/// The tag that is meant by the broken one at `at`, which goes no further than `limit`.
#[cold]
pub(super) fn tag(bytes: &[u8], at: usize, limit: usize) -> Option<TagExtent> {
    let bytes = (limit - at <= REACH).then(|| &bytes[..limit])?;
    let (name, after_name) = name(bytes, at)?;
    let start = after_name + opening_quote_len(&bytes[after_name..]);
    // `[Si` is the stump of a tag.
    if start == limit {
        return None;
    }
    let mut brackets = memchr::memchr_iter(b']', &bytes[start..]).map(|len| start + len);
    let is_quoted =
        |&bracket: &usize| closing_quote_len(bytes[start..bracket].trim_ascii_end()) > 0;
    let last = brackets.clone().next_back().filter(|_| !is_quoted(&limit));
    let bracket = brackets.find(is_quoted).or(last);
    let value = bytes[start..bracket.unwrap_or(limit)].trim_ascii_end();
    Some(TagExtent {
        name,
        value: start..start + value.len() - closing_quote_len(value),
        end: bracket.map_or(limit, |bracket| bracket + 1),
    })
}

/// The name, if `[Name “` stands at `at`.
#[cold]
pub(super) fn curly_tag_name(bytes: &[u8], at: usize) -> Option<&[u8]> {
    let near = &bytes[..bytes.len().min(at + REACH)];
    let (name, after_name) = name(near, at)?;
    (opening_quote_len(&near[after_name..]) > 0).then(|| &bytes[name])
}

/// If `[Name` stands at `at`: the name, and where the next thing starts.
fn name(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let skip_blanks = |at| skip_while(bytes, at, extent::is_space);
    let start = (bytes.get(at) == Some(&b'[')).then(|| skip_blanks(at + 1))?;
    let end = skip_while(bytes, start, extent::is_name_byte);
    let is_word = extent::is_tag_name(&bytes[start..end]) && bytes[start].is_ascii_alphabetic();
    is_word.then(|| (start..end, skip_blanks(end)))
}

fn opening_quote_len(bytes: &[u8]) -> usize {
    match QUOTES
        .iter()
        .find(|quote| bytes.starts_with(quote.as_bytes()))
    {
        Some(quote) => quote.len(),
        None => usize::from(
            bytes
                .first()
                .is_some_and(|byte| LEGACY_QUOTES.contains(byte)),
        ),
    }
}

fn closing_quote_len(value: &[u8]) -> usize {
    match QUOTES
        .iter()
        .find(|quote| value.ends_with(quote.as_bytes()))
    {
        Some(quote) => quote.len(),
        // In UTF-8, such a byte is the end of a letter: `Д` is D0 94.
        None => usize::from(
            value
                .last()
                .is_some_and(|byte| LEGACY_QUOTES.contains(byte))
                && str::from_utf8(value).is_err(),
        ),
    }
}

/// Reads the text at `at`, which is no token, unless it is a mistyped move.
pub(super) fn in_movetext(bytes: &[u8], at: usize) -> Option<Repair<'_>> {
    let after = punctuation_end(bytes, at);
    let is_alone =
        bytes.get(after).is_none_or(|&byte| ends_word(byte)) || starts_token(&bytes[after..]);
    if bytes[at] == b'}' || (after > at && is_alone) {
        return Some(Repair::pass_over(after));
    }
    // Words before a `}` are a comment that lost its `{`, or was closed too early.
    if let Some((brace, b'}')) = next_brace(&bytes[..bytes.len().min(at + REACH)], at) {
        return Some(Repair::comment(&bytes[at..brace], brace + 1));
    }
    let mut end = word_end(bytes, at + 1);
    if resembles_move(&bytes[at..end]) {
        return None;
    }
    // The comment takes in the words that follow on the line, and any numbers between them.
    let mut next = end;
    loop {
        let start = skip_while(bytes, next, |byte| byte == b' ');
        next = word_end(bytes, start);
        let word = &bytes[start..next];
        if word.is_empty() || starts_token(&bytes[start..]) || resembles_move(word) {
            return Some(Repair::comment(&bytes[at..end], end));
        }
        if !word.iter().all(u8::is_ascii_digit) {
            end = next;
        }
    }
}

/// The whole of the comment at `at`, if its first `}`, at `brace`, only closes one inside it.
#[inline(never)]
pub(super) fn nested_comment(bytes: &[u8], at: usize, mut brace: usize) -> Option<Repair<'_>> {
    let inner = find(&bytes[..brace], at + 1, *b"{");
    if inner == brace {
        return None;
    }
    let near = &bytes[..bytes.len().min(brace + REACH)];
    for _ in 0..MOST_INNER_COMMENTS {
        match next_brace(near, brace + 1)? {
            (last, b'}') => return Some(Repair::comment(&bytes[at + 1..last], last + 1)),
            (inner, _) => brace = extent::comment_end(near, inner + 1).ok()?,
        }
    }
    None
}

/// The next brace, unless a `;` comment or a `%` line comes first, in which it would be no fault.
fn next_brace(bytes: &[u8], mut at: usize) -> Option<(usize, u8)> {
    loop {
        at = find(bytes, at, *b"{};%");
        match *bytes.get(at)? {
            b'%' if !extent::starts_line(bytes, at) => at += 1,
            b'%' | b';' => return None,
            brace => return Some((at, brace)),
        }
    }
}

fn punctuation_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start;
    while at == start
        || bytes
            .get(at)
            .is_some_and(|&byte| !ends_word(byte) && !starts_token(&bytes[at..]))
    {
        let rest = &bytes[at..];
        let sign = PUNCTUATION
            .iter()
            .find(|sign| rest.starts_with(sign.as_bytes()));
        at += match sign {
            Some(sign) => sign.len(),
            None if rest[0].is_ascii_punctuation() || rest[0].is_ascii_control() => 1,
            None => break,
        };
    }
    at
}

fn ends_word(byte: u8) -> bool {
    extent::is_space(byte) || b"{}();*".contains(&byte)
}

fn word_end(bytes: &[u8], at: usize) -> usize {
    skip_while(bytes, at, |byte| !ends_word(byte))
}

/// Whether a move, a glyph, a result or a move number with its dot starts here.
fn starts_token(bytes: &[u8]) -> bool {
    let is_number =
        bytes.first().is_some_and(u8::is_ascii_digit) && word::move_number(bytes).is_some();
    is_number || matches!(word::scan(bytes), Some((Some(_), _)))
}

/// Whether a word has a square or most of one, as `Nf9`, `Sf3` and `E4` do, or is castling gone
/// wrong, as `O-` and `O--O` are.
fn resembles_move(word: &[u8]) -> bool {
    let word = word.to_ascii_lowercase();
    let has_square = word
        .windows(2)
        .any(|pair| matches!(pair, [b'a'..=b'i', b'0'..=b'9']));
    let castles = word.len() > 1 && word.iter().all(|byte| b"o0-+#".contains(byte));
    word.len() <= "Nb1xd2+!?".len() && (has_square || castles)
}
