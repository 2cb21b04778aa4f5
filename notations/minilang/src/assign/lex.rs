//! The tokens of assignments. None but a line end reaches past its line.

use std::fmt;

use crate::cursor::{Cursor, is_line_end};
use crate::lookahead::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Key,
    Equals,
    Value,
    /// The rest of a line, from a quote that nothing closes.
    Unclosed(char),
    /// A line end, or the end of the text, which has no characters.
    LineEnd,
    Other,
}

impl TokenKind for Kind {
    fn is_space(c: char) -> bool {
        matches!(c, ' ' | '\t')
    }

    fn lex(cursor: &mut Cursor<'_>) -> Self {
        match cursor.next() {
            None | Some('\n' | '\r') => Self::LineEnd,
            Some('=') => Self::Equals,
            Some(quote @ ('"' | '\'')) => value(cursor, quote),
            Some('A'..='Z' | 'a'..='z' | '_') => {
                cursor.skip_while(|c| c.is_ascii_alphanumeric() || c == '_');
                Self::Key
            }
            Some(_) => Self::Other,
        }
    }
}

/// Passes over what follows a value's opening `quote`.
fn value(cursor: &mut Cursor<'_>, quote: char) -> Kind {
    let on_this_line = |c| !is_line_end(c);
    while let Some(c) = cursor.next_if(on_this_line) {
        if c == quote {
            return Kind::Value;
        }
        if c == '\\' {
            cursor.next_if(on_this_line);
        }
    }
    Kind::Unclosed(quote)
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Key => "a key",
            Self::Equals => "`=`",
            Self::Value | Self::Unclosed(_) => "a value in quotes",
            Self::LineEnd => "the end of the line",
            Self::Other => "another character",
        })
    }
}
