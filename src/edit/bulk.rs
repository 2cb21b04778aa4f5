//! Changes to any number of a node's properties, each in one pass over the node.
//!
//! Values that stay in the game keep their bytes, so even a charset that is a guess allows these.

use super::Document;
use super::encode::{encode, is_plain};
use super::error::EditError;
use super::splice::Splice;
use super::store::NodeId;
use super::tokens::Tokens;
use crate::value::Value;
use crate::value::buf::ValueBuf;
use crate::value::event::{Event, Ident};

/// Properties that are on their way from some nodes of a document to another of its nodes.
#[derive(Debug, Default)]
pub struct Taken(Vec<u8>);

impl Taken {
    /// Takes the properties out of a node that are wanted for their name and their first value.
    pub fn take(
        &mut self,
        document: &mut Document,
        node: NodeId,
        mut is_wanted: impl FnMut(&str, Value<'_>) -> bool,
    ) -> Result<(), EditError> {
        let index = document.index(node)?;
        document.store.close_rooms(index);
        let old = document.store.text_of(index);
        let mut tokens = Tokens::new(old, document.choice.coding).peekable();
        let mut text = Splice::new(old);
        while let Some((Event::Property(name), mut span)) = tokens.next() {
            let mut first = None;
            while let Some((Event::Value(value), at)) =
                tokens.next_if(|(event, _)| matches!(event, Event::Value(_)))
            {
                (first, span.end) = (first.or(Some(value)), at.end);
            }
            if first.is_some_and(|value| is_wanted(&name.name(), value)) {
                self.0.extend_from_slice(&old[span.clone()]);
                text.replace(span);
            }
        }
        document.set_text(index, text.finish())
    }

    /// Puts them at the end of a node.
    pub fn put(self, document: &mut Document, node: NodeId) -> Result<(), EditError> {
        let index = document.index(node)?;
        document.store.close_rooms(index);
        let text = || [document.store.text_of(index), &self.0].concat();
        document.set_text(index, (!self.0.is_empty()).then(text))
    }
}

/// Gives each property of a node the name in capitals that `new_name` has for it, if any.
pub fn rename(
    document: &mut Document,
    node: NodeId,
    new_name: impl Fn(Ident<'_>) -> Option<&'static str>,
) -> Result<(), EditError> {
    let index = document.index(node)?;
    document.store.close_rooms(index);
    let old = document.store.text_of(index);
    let mut text = Splice::new(old);
    for (event, span) in Tokens::new(old, document.choice.coding) {
        if let Event::Property(name) = event
            && let Some(new) = new_name(name)
        {
            text.replace(span).extend_from_slice(new.as_bytes());
        }
    }
    document.set_text(index, text.finish())
}

/// Adds properties at the end of a node. They may be from another game, under the names that a
/// reader gave there. Their text is written as [`Document::set`] writes it.
pub fn append(
    document: &mut Document,
    node: NodeId,
    properties: &[(&str, &[ValueBuf])],
) -> Result<(), EditError> {
    let index = document.index(node)?;
    let values = properties.iter().flat_map(|(_, values)| *values);
    let values = values.map(ValueBuf::as_value);
    let texts = Vec::from_iter(values.filter(|value| !is_plain(value.raw())));
    if !texts.is_empty() {
        document.find_charset_for(&texts, true)?;
    }
    document.store.close_rooms(index);
    let mut text = document.store.text_of(index).to_vec();
    for (name, values) in properties {
        document.has_odd_names |= !name.bytes().all(|byte| byte.is_ascii_uppercase());
        text.extend_from_slice(name.as_bytes());
        for value in *values {
            document.write_value(value.as_value(), &mut text);
        }
    }
    document.set_text(index, (!properties.is_empty()).then_some(text))
}

/// Makes one comment of all the values of `C` in a node, each from the start of a line.
pub fn join_comments(document: &mut Document, node: NodeId) -> Result<(), EditError> {
    let index = document.index(node)?;
    document.store.close_rooms(index);
    let old = document.store.text_of(index);
    let (mut spans, mut lines, mut is_comment) = (Vec::new(), Vec::new(), false);
    for (event, span) in Tokens::new(old, document.choice.coding) {
        match event {
            Event::Property(name) => is_comment = name == "C",
            Event::Value(value) if is_comment => lines.push(value.raw()),
            _ => {}
        }
        spans.extend(is_comment.then_some(span));
    }
    let mut text = Splice::new(old);
    if let [_name, first, others @ ..] = &spans[..]
        && !others.is_empty()
    {
        let joined = [b"[", &lines.join(document.line_end)[..], b"]"].concat();
        text.replace(first.clone()).extend(joined);
        for span in others {
            text.replace(span.clone());
        }
    }
    document.set_text(index, text.finish())
}

/// A value in which each of two words stands for the other, if it has either. Its other bytes stay, with
/// their escapes and any damage.
pub fn exchange_words(value: Value<'_>, words: [&str; 2]) -> Option<ValueBuf> {
    let [one, other] = words.map(|word| encode(Value::literal(word), value.coding(), b"\n"));
    let (one, other, mut rest, mut raw) = (one?, other?, value.raw(), Vec::new());
    while let [first, after @ ..] = rest {
        let mut pairs = [(&one, &other), (&other, &one)].into_iter();
        let found = pairs.find_map(|(old, new)| Some((&new[..], rest.strip_prefix(&old[..])?)));
        let (new, after) = found.unwrap_or((std::slice::from_ref(first), after));
        raw.extend_from_slice(new);
        rest = after;
    }
    (raw != value.raw()).then(|| Value::new(&raw, value.coding()).to_buf())
}
