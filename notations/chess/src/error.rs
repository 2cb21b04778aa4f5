//! The one error type of the crate.

use std::ops::Range;
use std::{fmt, io};

use crate::place::Place;
use crate::text;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The stream could not be read.
    Io,
    /// The input is UTF-16, and must be converted first.
    Utf16,
    /// Text that belongs to no game, such as a title or a mail header.
    StrayText,
    /// A game is larger than [`Options::max_game_size`](crate::Options::max_game_size).
    GameTooLarge,
    /// A tag is not of the form `[Name "value"]`.
    BadTag,
    /// Movetext holds something that is no move, number, glyph or result.
    BadToken,
    /// A `{` has no `}`.
    UnclosedComment,
    /// A `(` has no `)`.
    UnclosedVariation,
    /// A `)` has no `(`.
    UnopenedVariation,
    /// Variations nest more than about a million deep.
    TooDeep,
    /// Text is not the name of a square.
    BadSquare,
    /// Text is not a move.
    BadSan,
    /// Text is not FEN.
    BadFen,
    /// Text is not EPD.
    BadEpd,
    /// A position cannot arise in a game.
    IllegalPosition,
    /// A move cannot be played.
    IllegalMove,
    /// A move could be played by more than one piece.
    AmbiguousMove,
    /// A game's `Variant` tag names rules other than those of chess or Chess960.
    UnsupportedVariant,
}

impl ErrorKind {
    /// A name for scripts, which never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Io => "io",
            Self::Utf16 => "utf-16",
            Self::StrayText => "stray-text",
            Self::GameTooLarge => "game-too-large",
            Self::BadTag => "bad-tag",
            Self::BadToken => "bad-token",
            Self::UnclosedComment => "unclosed-comment",
            Self::UnclosedVariation => "unclosed-variation",
            Self::UnopenedVariation => "unopened-variation",
            Self::TooDeep => "too-deep",
            Self::BadSquare => "bad-square",
            Self::BadSan => "bad-san",
            Self::BadFen => "bad-fen",
            Self::BadEpd => "bad-epd",
            Self::IllegalPosition => "illegal-position",
            Self::IllegalMove => "illegal-move",
            Self::AmbiguousMove => "ambiguous-move",
            Self::UnsupportedVariant => "unsupported-variant",
        }
    }
}

/// Something that could not be read or played. If it is in a PGN file, the error says where.
///
/// ```
/// let error = kifu_chess::Reader::new(b"1. e4 e5\n2. Nf9 *").find_map(Result::err).unwrap();
/// assert_eq!(error.code(), "bad-token");
/// assert_eq!(error.to_string(), "game 1, line 2, column 4: `Nf9` is not a move");
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// Where the fault starts, and how many bytes it covers.
    site: Option<(Place, u64)>,
    game: Option<u64>,
    ply: Option<u64>,
    cause: Option<io::Error>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            site: None,
            game: None,
            ply: None,
            cause: None,
        }))
    }

    pub(crate) fn io(cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.cause = Some(cause);
        error
    }

    pub(crate) fn at(mut self, place: Place, len: usize) -> Self {
        self.0.site = Some((place, len as u64));
        self
    }

    pub(crate) fn in_game(mut self, number: u64) -> Self {
        self.0.game = Some(number);
        self
    }

    pub(crate) fn at_ply(mut self, ply: u64) -> Self {
        self.0.ply = Some(ply);
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The kind's [stable name](ErrorKind::code).
    pub fn code(&self) -> &'static str {
        self.0.kind.code()
    }

    /// What was found and why it is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The number of the game, from 1.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The bytes at fault, counted from the start of the PGN input.
    pub fn span(&self) -> Option<Range<u64>> {
        let (place, len) = self.0.site?;
        Some(place.offset..place.offset + len)
    }

    /// The line of the PGN input, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.site.map(|(place, _)| place.line)
    }

    /// The column in that line, in characters from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.site.map(|(place, _)| place.column)
    }

    /// For a game's move that cannot be played, its ply: 1 for the first move of the game, and so
    /// on along the line that leads to it.
    pub fn ply(&self) -> Option<u64> {
        self.0.ply
    }

    /// The error of the stream, if the kind is [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.cause.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.0.game {
            write!(f, "game {game}, ")?;
        }
        if let Some((place, _)) = self.0.site {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Input as a message quotes it: short, and with no raw control character.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut quoted = String::from("`");
    for (index, c) in text.chars().enumerate() {
        if index == LONGEST {
            quoted.push('…');
            break;
        } else if c.is_control() {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    quoted + "`"
}

/// The start of the first line of `bytes`, as a message quotes it.
pub(crate) fn quote_line(bytes: &[u8]) -> String {
    let near = &bytes[..bytes.len().min(256)];
    let len = memchr::memchr2(b'\n', b'\r', near).unwrap_or(near.len());
    quote(&text::decode(&near[..len]))
}
