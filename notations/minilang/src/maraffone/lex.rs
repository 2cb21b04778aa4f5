//! The tokens of a Maraffone record.

use std::fmt;

use unicode_normalization::char::is_combining_mark;

use super::card::{Rank, Suit};
use crate::cursor::Cursor;
use crate::lookahead::TokenKind;

pub(super) const SIGNALS: [&str; 3] = ["Busso", "Striscio", "Volo"];

/// The ways in which the apostrophe of `D'Angelo` or `Niccolo'` is typed.
pub(super) const APOSTROPHES: [char; 5] = ['\'', '’', 'ʼ', '´', '`'];

/// The words of the grammar, besides ranks, suits and signals.
const KEYWORDS: [&str; 15] = [
    "A",
    "BRISCOLA",
    "CARTE",
    "COPPIE",
    "DA",
    "DECISA",
    "di",
    "DICHIARA",
    "DISTRIBUZIONE",
    "GIOCA",
    "MANO",
    "MARAFFONE",
    "PARTITA",
    "RICEVE",
    "SOGLIA",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A word of the grammar, spelt as the grammar spells it.
    Word(&'static str),
    Name,
    Number,
    /// Any other character.
    Mark(char),
    End,
}

impl TokenKind for Kind {
    fn is_space(c: char) -> bool {
        c.is_whitespace()
    }

    fn lex(cursor: &mut Cursor<'_>) -> Self {
        let start = cursor.position();
        match cursor.next() {
            None => Self::End,
            Some('0'..='9') => {
                cursor.skip_while(|c| c.is_ascii_digit());
                Self::Number
            }
            Some(first) if first.is_alphabetic() => {
                // macOS writes the `ò` of `Niccolò` as `o` and a combining accent.
                let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c);
                cursor.skip_while(|c| {
                    is_letter(c) || c.is_ascii_digit() || c == '-' || APOSTROPHES.contains(&c)
                });
                reserved(cursor.since(start)).map_or(Self::Name, Self::Word)
            }
            Some(mark) => Self::Mark(mark),
        }
    }
}

/// The word of the grammar that `text` is, in any letter case.
fn reserved(text: &str) -> Option<&'static str> {
    KEYWORDS
        .into_iter()
        .chain(Rank::ALL.map(Rank::word))
        .chain(Suit::ALL.map(Suit::word))
        .chain(SIGNALS)
        .find(|word| word.eq_ignore_ascii_case(text))
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Name => f.write_str("a name"),
            Self::Number => f.write_str("a number"),
            Self::Mark(mark) => write!(f, "`{mark}`"),
            Self::End => f.write_str("the end of the record"),
        }
    }
}
