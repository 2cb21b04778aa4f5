//! The place in the text that a lexer has reached.

const BOM: char = '\u{feff}';

/// A place in the text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) offset: usize,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

/// Steps through text. It alone moves a [`Position`], so every language counts lines alike.
#[derive(Debug)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: Position,
}

impl<'a> Cursor<'a> {
    /// Starts at the beginning of `text`, after any byte order mark.
    pub(crate) fn new(text: &'a str) -> Self {
        let at = Position {
            offset: text.len() - text.trim_start_matches(BOM).len(),
            line: 1,
            column: 1,
        };
        Self { text, at }
    }

    pub(crate) fn position(&self) -> Position {
        self.at
    }

    /// The text passed over since `start`.
    pub(crate) fn since(&self, start: Position) -> &'a str {
        &self.text[start.offset..self.at.offset]
    }

    /// Takes the next character if it is `wanted`. CRLF is taken whole, as one `'\r'`.
    pub(crate) fn next_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let rest = &self.text[self.at.offset..];
        let c = rest.chars().next().filter(|&c| wanted(c))?;
        if is_line_end(c) {
            self.at.offset += if rest.starts_with("\r\n") { 2 } else { 1 };
            self.at.line += 1;
            self.at.column = 1;
        } else {
            self.at.offset += c.len_utf8();
            self.at.column += 1;
        }
        Some(c)
    }

    pub(crate) fn next(&mut self) -> Option<char> {
        self.next_if(|_| true)
    }

    pub(crate) fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.next_if(&wanted).is_some() {}
    }
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}
