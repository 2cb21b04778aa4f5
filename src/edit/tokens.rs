//! The names and values in one node's text, which is known to be in order.

use std::ops::Range;

use crate::charset::coding::Coding;
use crate::charset::pairs::Pairs;
use crate::lex::shortcut::any_value;
use crate::value::Value;
use crate::value::event::{Event, Ident, name_len};

/// Gives `Property` and `Value` events, each with its span. A value's includes its brackets.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    coding: Coding,
}

impl<'a> Tokens<'a> {
    #[inline]
    pub(super) fn new(text: &'a [u8], coding: Coding) -> Self {
        Self {
            text,
            at: 0,
            coding,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Event<'a>, Range<usize>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let starts_token = |byte: &u8| *byte == b'[' || byte.is_ascii_alphanumeric();
        let start = self.at + self.text.get(self.at..)?.iter().position(starts_token)?;
        let (event, len) = match &self.text[start..] {
            [b'[', rest @ ..] => {
                let raw = &rest[..value_len(rest, self.coding.pairs())];
                (Event::Value(Value::new(raw, self.coding)), raw.len() + 2)
            }
            rest => {
                let len = name_len(rest);
                (Event::Property(Ident::lenient(&rest[..len])), len)
            }
        };
        self.at = start + len;
        Some((event, start..self.at))
    }
}

/// How many bytes there are up to the `]` of the value that `text` is the inside of.
#[inline(always)]
pub(super) fn value_len(text: &[u8], pairs: Pairs) -> usize {
    match (text, pairs) {
        ([b'a'..=b'z', b'a'..=b'z', b']', ..], _) => 2,
        (_, Pairs::None) => any_value(text).0.len(),
        _ => pairs.find_unescaped(b']', text).unwrap_or(text.len()),
    }
}
