//! The one token of lookahead that the LL(1) parsers share.
//!
//! Every kind of token that a parser tries in vain is remembered until it moves on, so an error
//! lists exactly what the grammar allows at that place, optional parts included.

use std::fmt;

use crate::cursor::{Cursor, Position, is_line_end};
use crate::error::{Error, ErrorKind};

/// How many characters of an unexpected token an error quotes.
const QUOTED_LENGTH: usize = 30;

/// A language's kinds of token. `Display` words one for "expected ...".
pub(crate) trait TokenKind: Copy + Eq + fmt::Display {
    /// Whether `c` separates tokens and means nothing else.
    fn is_space(c: char) -> bool;

    /// Passes over one token, which is at least one character unless the text has ended.
    fn lex(cursor: &mut Cursor<'_>) -> Self;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a, K> {
    pub(crate) kind: K,
    pub(crate) text: &'a str,
    pub(crate) at: Position,
}

impl<'a, K: TokenKind> Token<'a, K> {
    fn read(cursor: &mut Cursor<'a>) -> Self {
        cursor.skip_while(K::is_space);
        let at = cursor.position();
        let kind = K::lex(cursor);
        let text = cursor.since(at);
        Self { kind, text, at }
    }

    /// The value of a token of digits, which must be `least` or more.
    pub(crate) fn number(&self, least: u32) -> Result<u32, Error> {
        let number = self.text.parse().ok().filter(|&number| number >= least);
        number.ok_or_else(|| {
            let most = u32::MAX;
            let message = format!("expected a number from {least} to {most}, found {self}");
            Error::new(ErrorKind::NumberRange, self.at, message)
        })
    }
}

/// Words a token for "found ...". Characters that cannot be seen are spelt out.
impl<K: TokenKind> fmt::Display for Token<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.text.is_empty() || self.text.starts_with(is_line_end) {
            return self.kind.fmt(f);
        }
        let mut chars = self.text.chars();
        f.write_str("`")?;
        for c in chars.by_ref().take(QUOTED_LENGTH) {
            match c {
                '"' | '\'' | '\\' => write!(f, "{c}")?,
                _ => write!(f, "{}", c.escape_debug())?,
            }
        }
        f.write_str(if chars.next().is_some() { "…`" } else { "`" })
    }
}

#[derive(Debug)]
pub(crate) struct Lookahead<'a, K> {
    cursor: Cursor<'a>,
    next: Token<'a, K>,
    expected: Vec<K>,
}

impl<'a, K: TokenKind> Lookahead<'a, K> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut cursor = Cursor::new(text);
        Self {
            next: Token::read(&mut cursor),
            cursor,
            expected: Vec::new(),
        }
    }

    pub(crate) fn peek(&self) -> Token<'a, K> {
        self.next
    }

    pub(crate) fn advance(&mut self) -> Token<'a, K> {
        self.expected.clear();
        std::mem::replace(&mut self.next, Token::read(&mut self.cursor))
    }

    /// Whether the next token is of this kind.
    pub(crate) fn at(&mut self, kind: K) -> bool {
        if !self.expected.contains(&kind) {
            self.expected.push(kind);
        }
        self.next.kind == kind
    }

    /// Takes the next token if it is of this kind.
    pub(crate) fn accept(&mut self, kind: K) -> Option<Token<'a, K>> {
        self.at(kind).then(|| self.advance())
    }

    pub(crate) fn expect(&mut self, kind: K) -> Result<Token<'a, K>, Error> {
        self.accept(kind).ok_or_else(|| self.unexpected())
    }

    /// Takes the token that stands for one of `choices`.
    pub(crate) fn one_of<T: Copy>(&mut self, choices: &[T], kind: fn(T) -> K) -> Result<T, Error> {
        let mut choices = choices.iter().copied();
        let chosen = choices.find(|&choice| self.accept(kind(choice)).is_some());
        chosen.ok_or_else(|| self.unexpected())
    }

    /// The error for a next token that is none of those tried.
    pub(crate) fn unexpected(&self) -> Error {
        let names: Vec<_> = self.expected.iter().map(K::to_string).collect();
        let expected = match names.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
            _ => names.concat(),
        };
        let message = format!("expected {expected}, found {}", self.next);
        Error::new(ErrorKind::Syntax, self.next.at, message)
    }
}
