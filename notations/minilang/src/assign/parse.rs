//! The parser of assignments.

use super::document::{Assignment, Document};
use super::lex::Kind;
use crate::error::{Error, ErrorKind};
use crate::lookahead::Lookahead;

type Tokens<'a> = Lookahead<'a, Kind>;

/// Parses every line of `text`.
///
/// ```
/// let errors = kifu_minilang::assign::parse("x=a=b\ny=''\nz=\"a").unwrap_err();
/// let lines: Vec<_> = errors.iter().map(|error| error.line()).collect();
/// assert_eq!(lines, [1, 3]);
/// ```
///
/// # Errors
///
/// One error for each malformed line, in order.
pub fn parse(text: &str) -> Result<Document<'_>, Vec<Error>> {
    let mut tokens = Tokens::new(text);
    let mut lines = Vec::new();
    let mut errors = Vec::new();
    while !tokens.peek().text.is_empty() {
        match line(&mut tokens) {
            Ok(line) => lines.push(line),
            Err(error) => {
                errors.push(error);
                while tokens.advance().kind != Kind::LineEnd {}
            }
        }
    }
    // Spaces after the last line end make one more blank line, though they make no token.
    let end = tokens.peek().at;
    if end.column > 1 && end.line > lines.len() as u64 {
        lines.push(None);
    }
    if errors.is_empty() {
        Ok(Document { lines })
    } else {
        Err(errors)
    }
}

/// `Line = [Key "=" Value] LineEnd`
fn line<'a>(tokens: &mut Tokens<'a>) -> Result<Option<Assignment<'a>>, Error> {
    let assignment = match tokens.accept(Kind::Key) {
        Some(key) => {
            tokens.expect(Kind::Equals)?;
            Some(Assignment {
                key: key.text,
                raw_value: value(tokens)?,
            })
        }
        None => None,
    };
    tokens.expect(Kind::LineEnd)?;
    Ok(assignment)
}

fn value<'a>(tokens: &mut Tokens<'a>) -> Result<&'a str, Error> {
    let next = tokens.peek();
    if let Kind::Unclosed(quote) = next.kind {
        let message = format!("expected `{quote}` to close this value, found the end of the line");
        return Err(Error::new(ErrorKind::UnclosedQuote, next.at, message));
    }
    Ok(tokens.expect(Kind::Value)?.text)
}
