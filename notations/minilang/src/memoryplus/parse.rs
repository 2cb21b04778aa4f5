//! The parser of MemoryPlus commands.

use super::command::{Action, Cell, Command, Level, Settings};
use super::lex::Kind::{self, Dash, End, Number, Word};
use crate::error::Error;
use crate::lookahead::Lookahead;

type Tokens<'a> = Lookahead<'a, Kind>;

/// Parses one command.
///
/// ```
/// use kifu_minilang::memoryplus::parse;
///
/// assert!(parse("choose a3 help 4").is_ok());
/// assert_eq!(parse("start time 0").unwrap_err().code(), "number-range");
/// ```
///
/// # Errors
///
/// The first place where `text` departs from the grammar.
pub fn parse(text: &str) -> Result<Command, Error> {
    let tokens = &mut Tokens::new(text);
    let at = tokens.peek().at;
    let action = if tokens.accept(Word("start")).is_some() {
        start(tokens)?
    } else {
        tokens.expect(Word("choose"))?;
        choose(tokens)?
    };
    tokens.expect(End)?;
    Ok(Command { at, action })
}

/// `["level" Level] ["time" Number] ["view" Number]`
fn start(tokens: &mut Tokens<'_>) -> Result<Action, Error> {
    let settings = Settings {
        level: optional(tokens, "level", level)?,
        time: optional(tokens, "time", number)?,
        view: optional(tokens, "view", number)?,
    };
    if let Word("level" | "time" | "view") = tokens.peek().kind {
        tokens.at(End);
        let error = tokens.unexpected();
        return Err(error.hint("`level`, `time` and `view` come once each, in that order"));
    }
    Ok(Action::Start(settings))
}

/// `Cell ("-" Cell | "help" Number)`
fn choose(tokens: &mut Tokens<'_>) -> Result<Action, Error> {
    let first = cell(tokens)?;
    if tokens.accept(Dash).is_some() {
        return Ok(Action::Pair(first, cell(tokens)?));
    }
    tokens.expect(Word("help"))?;
    Ok(Action::Help {
        cell: first,
        others_at: tokens.peek().at,
        others: number(tokens)?,
    })
}

/// `[word Part]`
fn optional<T>(
    tokens: &mut Tokens<'_>,
    word: &'static str,
    part: fn(&mut Tokens<'_>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    tokens.accept(Word(word)).map(|_| part(tokens)).transpose()
}

fn level(tokens: &mut Tokens<'_>) -> Result<Level, Error> {
    tokens.one_of(&Level::ALL, |level| Word(level.word))
}

fn number(tokens: &mut Tokens<'_>) -> Result<u32, Error> {
    tokens.expect(Number)?.number(1)
}

fn cell(tokens: &mut Tokens<'_>) -> Result<Cell, Error> {
    let token = tokens.expect(Kind::Cell)?;
    let bytes = token.text.as_bytes();
    Ok(Cell {
        column: usize::from(bytes[0].to_ascii_uppercase() - b'A'),
        row: usize::from(bytes[1] - b'1'),
        at: token.at,
    })
}
