//! The grammar, and the way on from each fault in it.
//!
//! The lexer always recovers. It reports each fault to a sink, before the events that the repair
//! affects, and strictness is that sink's policy: stop at the first.

use std::ops::Range;

use super::ahead::{is_space, name_before_value, skip_blank, split_word};
use super::bracket::{Leads, Lookahead};
use super::unclosed::kept_text;
use crate::charset::coding::Coding;
use crate::error::kind::ErrorKind;
use crate::value::Value;
use crate::value::event::{Event, Ident};

/// What the lexer reports. An event that recovery made up has an empty span.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token<'a> {
    Event(Event<'a>),
    Fault(ErrorKind),
}

/// Takes each token, with its span in the game.
pub(crate) trait Sink<'a>: FnMut(Token<'a>, Range<usize>) {}
impl<'a, F: FnMut(Token<'a>, Range<usize>)> Sink<'a> for F {}

/// One level of nesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    /// A `(` with no node yet. Its `StartVariation` waits, since it may never get one.
    Pending,
    Open,
    /// A `(` that got no node, so that its `)` gives no event.
    Dropped,
    /// A variation that recovery made up. It ends with the one around it.
    Implied,
}

/// What the last event leaves room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum After {
    Node,
    Value { in_comment: bool },
    Variation,
}

/// Lexes the game at the start of some bytes. Its events are always balanced.
#[derive(Clone, Debug)]
pub(crate) struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    coding: Coding,
    ahead: Lookahead,
    levels: Vec<Level>,
    /// The number of levels that have a `(`.
    parens: usize,
    /// The span of the last `(`.
    paren: Range<usize>,
    after: After,
    progress: Progress,
    keeps_unclosed_value: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Before,
    Inside,
    /// The input ran out, and the open levels are being closed.
    Closing,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(bytes: &'a [u8], coding: Coding) -> Self {
        Self {
            bytes,
            at: 0,
            coding,
            ahead: Lookahead {
                pairs: coding.pairs(),
                unseen: bytes.len() as isize,
            },
            levels: Vec::new(),
            parens: 0,
            paren: 0..0,
            after: After::Node,
            progress: Progress::Before,
            keeps_unclosed_value: false,
        }
    }

    /// For a game whose end and charset are known. Until they are, a value that runs to the end of
    /// the bytes is most likely a wrong reading, and not a text that was cut short.
    pub(crate) fn of_game(game: &'a [u8], coding: Coding) -> Self {
        Self {
            keeps_unclosed_value: true,
            ..Self::new(game, coding)
        }
    }

    /// How many bytes have been lexed.
    pub(crate) fn offset(&self) -> usize {
        self.at
    }

    /// How many bytes the tokens so far depend on. If that is more than there are, more bytes could
    /// change them.
    pub(crate) fn seen(&self) -> usize {
        (self.bytes.len() as isize - self.ahead.unseen) as usize
    }

    /// Reports the next few tokens, perhaps none. Returns `false` once the game has ended.
    pub(crate) fn step(&mut self, sink: &mut impl Sink<'a>) -> bool {
        if self.progress == Progress::Before {
            self.start_game(sink);
            return true;
        }
        if self.levels.is_empty() {
            return false;
        }
        self.at += self
            .rest()
            .iter()
            .take_while(|&&byte| is_space(byte))
            .count();
        match (self.ahead.saw(self.rest()), self.after) {
            ([], _) => self.end_early(sink),
            ([b'(', ..], _) => self.open(sink),
            ([b')', ..], _) => self.close(1, sink),
            ([b';', ..], _) => self.node(1, sink),
            ([b'[', ..], After::Value { in_comment }) if self.is_in_node() => {
                self.value(None, in_comment, sink);
            }
            (rest, _) => match name_before_value(rest) {
                Some((name, value)) => self.property(name, value, sink),
                None => self.junk(sink),
            },
        }
        true
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    fn offset_of(&self, rest: &[u8]) -> usize {
        self.bytes.len() - rest.len()
    }

    /// Moves on by `len` bytes, and gives their span.
    fn take(&mut self, len: usize) -> Range<usize> {
        self.at += len;
        self.at - len..self.at
    }

    fn is_in_node(&self) -> bool {
        matches!(self.levels.last(), Some(Level::Open | Level::Implied))
            && self.after != After::Variation
    }

    fn start_game(&mut self, sink: &mut impl Sink<'a>) {
        self.progress = Progress::Inside;
        let has_paren = self.bytes.starts_with(b"(");
        if !has_paren {
            sink(Token::Fault(ErrorKind::UnopenedGame), 0..0);
        }
        self.push_paren(usize::from(has_paren));
    }

    fn push_paren(&mut self, len: usize) {
        self.paren = self.take(len);
        self.parens += 1;
        self.levels.push(Level::Pending);
    }

    fn open(&mut self, sink: &mut impl Sink<'a>) {
        self.give_up_on_node(sink);
        self.push_paren(1);
    }

    /// Settles a pending `(` when something other than a node comes next.
    fn give_up_on_node(&mut self, sink: &mut impl Sink<'a>) {
        let [outer @ .., level @ Level::Pending] = &mut self.levels[..] else {
            return;
        };
        sink(Token::Fault(ErrorKind::EmptyVariation), self.paren.clone());
        if outer.is_empty() {
            // Every game has a root.
            self.node(0, sink);
        } else {
            *level = Level::Dropped;
            if self.after != After::Variation {
                self.after = After::Node;
            }
        }
    }

    /// Ends one level, at a `)` of `len` bytes.
    fn close(&mut self, len: usize, sink: &mut impl Sink<'a>) {
        self.give_up_on_node(sink);
        let level = self.levels.pop();
        let has_paren = level != Some(Level::Implied);
        self.parens -= usize::from(has_paren);
        let span = self.take(if has_paren { len } else { 0 });
        if level != Some(Level::Dropped) {
            self.after = After::Variation;
            sink(Token::Event(Event::EndVariation), span);
        }
    }

    fn end_early(&mut self, sink: &mut impl Sink<'a>) {
        if self.progress != Progress::Closing {
            self.progress = Progress::Closing;
            let end = self.bytes.trim_ascii_end().len();
            sink(Token::Fault(ErrorKind::UnclosedGame), end..end);
        }
        self.close(0, sink);
    }

    /// Starts a node, at a `;` of `len` bytes.
    fn node(&mut self, len: usize, sink: &mut impl Sink<'a>) {
        let span = self.take(len);
        if let Some(level @ Level::Pending) = self.levels.last_mut() {
            *level = Level::Open;
            sink(Token::Event(Event::StartVariation), self.paren.clone());
        } else if !self.is_in_node() {
            self.levels.push(Level::Implied);
            sink(Token::Fault(ErrorKind::NodeAfterVariation), span.clone());
            sink(Token::Event(Event::StartVariation), span.start..span.start);
        }
        self.after = After::Node;
        sink(Token::Event(Event::Node), span);
    }

    fn property(&mut self, name: Ident<'a>, value: &'a [u8], sink: &mut impl Sink<'a>) {
        if !self.is_in_node() {
            sink(
                Token::Fault(ErrorKind::MissingSemicolon),
                self.at..self.at + name.raw().len(),
            );
            self.node(0, sink);
        }
        let span = self.take(name.raw().len());
        if name.is_long() {
            sink(Token::Fault(ErrorKind::LongName), span.clone());
        } else if !name.raw().iter().all(u8::is_ascii_uppercase) {
            sink(Token::Fault(ErrorKind::IrregularName), span.clone());
        }
        let blank = self.take(self.offset_of(value) - self.at);
        if self.bytes[blank.clone()].contains(&b'\\') {
            sink(Token::Fault(ErrorKind::WrittenLineEnd), blank);
        }
        self.value(Some((name, span)), name.is_comment(), sink);
    }

    /// Lexes the value at `[`. Its property's name is held back until the value proves whole.
    fn value(
        &mut self,
        name: Option<(Ident<'a>, Range<usize>)>,
        in_comment: bool,
        sink: &mut impl Sink<'a>,
    ) {
        let text = &self.rest()[1..];
        let first_of = name.as_ref().map(|(name, _)| *name);
        let Some(end) = (self.ahead).value_end(text, first_of, in_comment, self.parens) else {
            return self.unclosed_value(name, sink);
        };
        if let Some(stray) = end.stray.map(|stray| self.at + 1 + stray) {
            sink(Token::Fault(ErrorKind::UnescapedBracket), stray..stray + 1);
        }
        if let Some((name, span)) = name {
            sink(Token::Event(Event::Property(name)), span);
        }
        self.after = After::Value { in_comment };
        let value = Value::new(&text[..end.close], self.coding);
        sink(Token::Event(Event::Value(value)), self.take(end.close + 2));
    }

    fn unclosed_value(
        &mut self,
        name: Option<(Ident<'a>, Range<usize>)>,
        sink: &mut impl Sink<'a>,
    ) {
        let span = self.take(self.rest().len());
        let start = name.as_ref().map_or(span.start, |(_, name)| name.start);
        sink(Token::Fault(ErrorKind::UnclosedValue), start..span.end);
        if let Some((name, name_span)) = name.filter(|_| self.keeps_unclosed_value)
            && let Some(text) = kept_text(name, &self.bytes[span.start + 1..], self.coding)
        {
            sink(Token::Event(Event::Property(name)), name_span);
            let value = Event::Value(Value::new(text, self.coding));
            sink(Token::Event(value), span.start..span.start + 1 + text.len());
        }
    }

    /// Skips something that is no part of the grammar.
    fn junk(&mut self, sink: &mut impl Sink<'a>) {
        let rest = self.rest();
        let (word, after_word) = split_word(rest);
        let (kind, end) = if skip_blank(rest).len() < rest.len() {
            (ErrorKind::WrittenLineEnd, skip_blank(rest))
        } else if !word.is_empty()
            && matches!(
                self.ahead.saw(skip_blank(after_word)),
                [] | [b';' | b'(' | b')', ..]
            )
        {
            (ErrorKind::MissingValue, after_word)
        } else {
            (ErrorKind::UnexpectedText, self.end_of_junk())
        };
        let text = rest[..rest.len() - end.len()].trim_ascii_end();
        let kind = if text == word {
            ErrorKind::MissingValue
        } else {
            kind
        };
        sink(Token::Fault(kind), self.take(text.len()));
    }

    /// Finds where the grammar takes up again. Junk is mostly prose, so `;`, `(` and `)` count
    /// only where they lead somewhere.
    fn end_of_junk(&mut self) -> &'a [u8] {
        let start = self.rest();
        let mut rest = start;
        let mut own_parens = 0;
        loop {
            rest = match self.ahead.saw(rest) {
                [] => return rest,
                [b')', after @ ..] if own_parens > 0 => {
                    own_parens -= 1;
                    after
                }
                [b')', ..] if self.levels.last() == Some(&Level::Pending) => return rest,
                [b'(' | b')', ..] => {
                    let (leads, after) = self.ahead.follow(rest, self.parens);
                    if leads == Leads::On
                        || (leads == Leads::ToEnd && !self.ahead.line_goes_on(after))
                    {
                        return rest;
                    }
                    own_parens = rest[..rest.len() - after.len()]
                        .iter()
                        .fold(own_parens, count_parens);
                    after
                }
                [b';', after @ ..] => match name_before_value(skip_blank(after)) {
                    Some((_, value)) => return self.resume_at(rest, value),
                    None => after,
                },
                // A value with no property goes whole, or its text could pass for a name.
                [b'[', after @ ..] => match self.ahead.next_bracket(after) {
                    Some(close) if after[close] == b']' => &after[close + 1..],
                    _ => after,
                },
                [b'\\', b'r' | b'n' | b't', after @ ..] => after,
                // The end of `_W[x]` is no move.
                [b'_', after @ ..] => split_word(after).1,
                _ => match split_word(rest) {
                    ([], _) => &rest[self.ahead.pairs.width(rest)..],
                    (_, value @ [b'[', ..]) => return self.resume_at(rest, value),
                    (_, after) => after,
                },
            };
        }
    }

    /// Ends junk at `rest`, because of the `value` that it leads to.
    fn resume_at(&mut self, rest: &'a [u8], value: &[u8]) -> &'a [u8] {
        self.ahead.saw(value);
        rest
    }
}

fn count_parens(open: usize, byte: &u8) -> usize {
    match byte {
        b'(' => open + 1,
        b')' => open.saturating_sub(1),
        _ => open,
    }
}
