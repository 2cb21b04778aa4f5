//! The tokens of a MemoryPlus command.

use std::fmt;

use crate::cursor::Cursor;
use crate::lookahead::TokenKind;

const WORDS: [&str; 9] = [
    "start",
    "level",
    "time",
    "view",
    "choose",
    "help",
    "beginner",
    "intermediate",
    "expert",
];

/// A second spelling that is in use, and the word that it stands for.
const VARIANT: (&str, &str) = ("intemediate", "intermediate");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A word of the grammar, in lower case.
    Word(&'static str),
    Cell,
    Number,
    Dash,
    End,
    Other,
}

impl TokenKind for Kind {
    fn is_space(c: char) -> bool {
        c.is_whitespace()
    }

    fn lex(cursor: &mut Cursor<'_>) -> Self {
        let start = cursor.position();
        match cursor.next() {
            None => Self::End,
            Some('-') => Self::Dash,
            Some(first) if first.is_alphanumeric() => {
                // The whole run is one token, so `a12` is an error and not `a1` and `2`.
                cursor.skip_while(char::is_alphanumeric);
                classify(cursor.since(start))
            }
            Some(_) => Self::Other,
        }
    }
}

fn classify(text: &str) -> Kind {
    match text.as_bytes() {
        [b'A'..=b'H' | b'a'..=b'h', b'1'..=b'8'] => Kind::Cell,
        digits if digits.iter().all(u8::is_ascii_digit) => Kind::Number,
        _ => WORDS
            .map(|word| (word, word))
            .into_iter()
            .chain([VARIANT])
            .find(|(spelling, _)| spelling.eq_ignore_ascii_case(text))
            .map_or(Kind::Other, |(_, word)| Kind::Word(word)),
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Cell => f.write_str("a cell from A1 to H8"),
            Self::Number => f.write_str("a positive number"),
            Self::Dash => f.write_str("`-`"),
            Self::End => f.write_str("the end of the command"),
            Self::Other => f.write_str("another word"),
        }
    }
}
