//! What a PGN file is made of.

use std::borrow::Cow;
use std::fmt;

use super::extent;
use super::glyph::Glyph;
use super::outcome::Outcome;
use crate::notation::san::San;
use crate::text;

/// One piece of a game. Move numbers carry no information, so they give no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The first event of every game.
    StartGame,
    /// `[Name "value"]`. All of a game's tags come before its first move.
    Tag(Tag<'a>),
    /// A move, which has not been checked against the position.
    Move(San),
    /// `$14`, or a symbol such as `!?` or `+-`.
    Glyph(Glyph),
    /// `{ text }`, or `; text` to the end of the line.
    Comment(Comment<'a>),
    /// `(`. The moves that follow replace the last move.
    StartVariation,
    /// `)`.
    EndVariation,
    /// The result. A game may lack it, and some annotators end a variation with one too.
    Outcome(Outcome),
    /// The last event of every game that has no error.
    EndGame,
}

/// The tags that the standard names, and others that every program knows.
#[rustfmt::skip]
const STANDARD_NAMES: &[&str] = &[
    "Event", "Site", "Date", "Round", "White", "Black", "Result",
    "WhiteTitle", "BlackTitle", "WhiteElo", "BlackElo", "WhiteUSCF", "BlackUSCF", "WhiteNA", "BlackNA",
    "WhiteType", "BlackType", "EventDate", "EventSponsor", "Section", "Stage", "Board", "Opening",
    "Variation", "SubVariation", "ECO", "NIC", "Time", "UTCTime", "UTCDate", "TimeControl", "SetUp",
    "FEN", "Termination", "Annotator", "Mode", "PlyCount", "Variant",
];

/// A tag of a game. Two tags are equal if their names and decoded values are.
#[derive(Clone, Copy)]
pub struct Tag<'a> {
    name: &'a [u8],
    value: &'a [u8],
    escaped: bool,
}

impl<'a> Tag<'a> {
    /// A tag for a [`Writer`](crate::Writer), unless the name is not a word or the value holds a
    /// line break. The value is plain text, with no escapes.
    pub fn new(name: &'a str, value: &'a str) -> Option<Self> {
        let fits = extent::is_tag_name(name.as_bytes()) && !value.contains(['\n', '\r']);
        fits.then_some(Self {
            name: name.as_bytes(),
            value: value.as_bytes(),
            escaped: false,
        })
    }

    #[inline]
    pub(super) fn stored(name: &'a [u8], value: &'a [u8]) -> Self {
        Self {
            name,
            value,
            escaped: true,
        }
    }

    /// The name, such as `White`.
    pub fn name(&self) -> &'a str {
        // Names are ASCII, so this cannot fail.
        str::from_utf8(self.name).unwrap_or_default()
    }

    /// The name in the standard's letter case, so `FEN` for `fen`. Any other name is as written.
    pub fn standard_name(&self) -> &'a str {
        let standard = STANDARD_NAMES.iter().find(|name| self.is_named(name));
        standard.copied().unwrap_or_else(|| self.name())
    }

    #[inline]
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// The name as bytes, which is the quickest to compare.
    #[inline]
    pub fn raw_name(&self) -> &'a [u8] {
        self.name
    }

    /// The value exactly as stored between the quotation marks.
    #[inline]
    pub fn raw(&self) -> &'a [u8] {
        self.value
    }

    /// The value, unescaped and read as UTF-8 or else Latin-1. It borrows where it can.
    pub fn text(&self) -> Cow<'a, str> {
        match self.escaped {
            true => text::unescape(text::decode(self.value)),
            false => text::decode(self.value),
        }
    }
}

impl PartialEq for Tag<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text() == other.text()
    }
}

impl Eq for Tag<'_> {}

impl fmt::Debug for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tag({} {:?})", self.name(), self.text())
    }
}

/// A comment. Two comments are equal if their kinds and decoded texts are.
#[derive(Clone, Copy)]
pub struct Comment<'a> {
    raw: &'a [u8],
    style: Style,
}

// A whole word, because events are copied by the word: loading one over a stored byte stalls.
#[derive(Clone, Copy, PartialEq)]
#[repr(usize)]
pub(super) enum Style {
    Braces,
    RestOfLine,
}

impl<'a> Comment<'a> {
    /// A comment in braces for a [`Writer`](crate::Writer), unless the text would not read back:
    /// PGN has no way to escape a `}`.
    pub fn new(text: &'a str) -> Option<Self> {
        let closed = [text.as_bytes(), b"}"].concat();
        let fits = extent::comment_end(&closed, 0) == Ok(text.len());
        fits.then_some(Self::stored(text.as_bytes(), Style::Braces))
    }

    #[inline]
    pub(super) fn stored(raw: &'a [u8], style: Style) -> Self {
        Self { raw, style }
    }

    /// The comment exactly as stored, without its braces or semicolon. Only a comment that was
    /// [recovered](crate::Game::recover) can hold a `}` between its braces.
    #[inline]
    pub fn raw(&self) -> &'a [u8] {
        self.raw
    }

    /// The text, trimmed, with LF for line ends, and read as UTF-8 or else Latin-1. It borrows
    /// where it can.
    pub fn text(&self) -> Cow<'a, str> {
        text::unify_line_ends(text::decode(self.raw.trim_ascii()))
    }

    /// Whether the comment began with `;`, not `{`.
    pub fn is_rest_of_line(&self) -> bool {
        self.style == Style::RestOfLine
    }
}

impl PartialEq for Comment<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.style == other.style && self.text() == other.text()
    }
}

impl Eq for Comment<'_> {}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Comment({:?})", self.text())
    }
}
