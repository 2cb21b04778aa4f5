//! Changing a whole node in one pass, for a program that has worked out what the node should be.

use std::collections::HashMap;
use std::ops::Range;

use super::Document;
use super::encode::{encode, is_plain, is_safe};
use super::error::EditError;
use super::node::{NodeRef, value_of};
use super::splice::Splice;
use super::store::NodeId;
use super::tokens::Tokens;
use crate::value::Value;
use crate::value::event::{Event, Ident};

/// A property as it stands in a node's text.
struct Written<'a> {
    name: Ident<'a>,
    name_span: Range<usize>,
    values: Vec<(Value<'a>, Range<usize>)>,
}

/// A property that a node is to have.
struct Wanted<'a> {
    name: Ident<'a>,
    values: Vec<Value<'a>>,
}

/// Gives a node just the properties in `events`, which names each once. Names are written in capitals.
///
/// A property that the node has stays where it is, and its values keep their bytes unless they
/// differ. Any text outside ASCII must come from this game.
pub fn revise(
    document: &mut Document,
    node: NodeId,
    events: &[Event<'_>],
) -> Result<(), EditError> {
    let index = document.index(node)?;
    if is_written_so(NodeRef::new(document, index), events) {
        return Ok(());
    }
    let wanted = wanted(events);
    document.store.close_rooms(index);
    document.prepare_charset(index, &wanted)?;
    let text = document.revised(index, &wanted);
    document.set_text(index, text)
}

fn is_written_so(node: NodeRef<'_>, events: &[Event<'_>]) -> bool {
    let mut old = node.events();
    let is_next = |new: &Event<'_>| old.next().is_some_and(|old| has_same_bytes(old, *new));
    events.iter().all(is_next) && old.next().is_none()
}

fn has_same_bytes(old: Event<'_>, new: Event<'_>) -> bool {
    match (old, new) {
        (Event::Property(old), Event::Property(new)) => old.raw() == new.raw(),
        (Event::Value(old), Event::Value(new)) => old.raw() == new.raw() && old == new,
        _ => false,
    }
}

fn wanted<'a>(events: &[Event<'a>]) -> Vec<Wanted<'a>> {
    let properties = events.chunk_by(|_, next| matches!(next, Event::Value(_)));
    let wanted = properties.filter_map(|events| match *events {
        [Event::Property(name), ref values @ ..] => Some(Wanted {
            name,
            values: values.iter().copied().filter_map(value_of).collect(),
        }),
        _ => None,
    });
    wanted.collect()
}

/// What a comment has gained at its end, if the rest is as it was.
fn addition(name: Ident<'_>, old: Value<'_>, new: Value<'_>) -> Option<String> {
    let text = name.is_comment().then(|| new.text())?;
    text.strip_prefix(&*old.text()).map(String::from)
}

impl Document {
    /// Makes the charset one in which the node's changed values can be written.
    fn prepare_charset(&mut self, index: u32, wanted: &[Wanted<'_>]) -> Result<(), EditError> {
        let (node, mut texts) = (NodeRef::new(self, index), Vec::new());
        for Wanted { name, values } in wanted {
            let comment = name.is_comment().then(|| node.get(&name.name())).flatten();
            for &new in values.iter().filter(|it| it.coding() != self.choice.coding) {
                let added = comment.and_then(|old| addition(*name, old, new));
                texts.push(added.unwrap_or_else(|| new.text().into()));
            }
        }
        texts.retain(|text| !is_plain(text.as_bytes()));
        if texts.is_empty() {
            return Ok(());
        }
        self.start_new_text()?;
        let values = Vec::from_iter(texts.iter().map(|text| Value::literal(text)));
        self.find_charset_for(&values, false)
    }

    fn revised(&self, index: u32, wanted: &[Wanted<'_>]) -> Option<Vec<u8>> {
        let old = self.store.text_of(index);
        let written = self.written(old);
        let (heirs, additions) = places(&written, wanted);
        let mut text = Splice::new(old);
        let add = |text: &mut Splice<'_>, at: usize, properties: &[&Wanted<'_>]| {
            for Wanted { name, values } in properties {
                let out = text.replace(at..at);
                out.extend_from_slice(&name.name_bytes());
                values.iter().for_each(|&new| self.write_value(new, out));
            }
        };
        let start = written.first().map_or(old.len(), |it| it.name_span.start);
        add(&mut text, start, &additions[0]);
        for ((property, heir), after) in written.iter().zip(heirs).zip(&additions[1..]) {
            let end = self.replace_property(&mut text, property, heir);
            add(&mut text, end, after);
        }
        text.finish().filter(|text| text != old)
    }

    fn written<'a>(&self, text: &'a [u8]) -> Vec<Written<'a>> {
        let mut properties = Vec::<Written<'a>>::new();
        for (event, span) in Tokens::new(text, self.choice.coding) {
            match (event, properties.last_mut()) {
                (Event::Property(name), _) => properties.push(Written {
                    name,
                    name_span: span,
                    values: Vec::new(),
                }),
                (Event::Value(value), Some(property)) => property.values.push((value, span)),
                _ => {}
            }
        }
        properties
    }

    /// Writes `new` in the place of `old`, or else removes that. Gives the place's end.
    fn replace_property(
        &self,
        text: &mut Splice<'_>,
        old: &Written<'_>,
        new: Option<&Wanted<'_>>,
    ) -> usize {
        let out = text.replace(old.name_span.clone());
        new.inspect(|new| out.extend_from_slice(&new.name.name_bytes()));
        let mut values = new.into_iter().flat_map(|new| new.values.iter().copied());
        let mut end = old.name_span.end;
        for (value, span) in &old.values {
            match new.zip(values.next()) {
                Some((_, new)) if has_same_bytes(Event::Value(*value), Event::Value(new)) => {}
                Some((Wanted { name, .. }, new)) => {
                    let out = text.replace(span.clone());
                    match self.extended(*name, *value, new) {
                        Some(raw) => out.extend([b"[", &raw[..], b"]"].concat()),
                        None => self.write_value(new, out),
                    }
                }
                // The white space inside a property goes with it.
                None => _ = text.replace(end..span.end),
            }
            end = span.end;
        }
        values.for_each(|value| self.write_value(value, text.replace(end..end)));
        end
    }

    /// A comment's old bytes, with their escapes and any damage, and then what it has gained.
    fn extended(&self, name: Ident<'_>, old: Value<'_>, new: Value<'_>) -> Option<Vec<u8>> {
        let (added, coding) = (addition(name, old, new)?, self.choice.coding);
        let added = encode(Value::literal(&added), coding, self.line_end)?;
        let raw = [old.raw(), &added].concat();
        let joined = Value::new(&raw, coding);
        (joined == new && is_safe(joined)).then_some(raw)
    }
}

/// For each written property, the wanted one that takes its place. And the others, which go before
/// the first written property or after one of them.
fn places<'w, 'a>(
    written: &[Written<'_>],
    wanted: &'w [Wanted<'a>],
) -> (Vec<Option<&'w Wanted<'a>>>, Vec<Vec<&'w Wanted<'a>>>) {
    let names = written.iter().map(|it| it.name.name_bytes());
    let firsts: HashMap<_, _> = names.enumerate().rev().map(|(at, it)| (it, at)).collect();
    let place = |property: &Wanted<'_>| firsts.get(&*property.name.name_bytes()).copied();
    let (mut heirs, mut additions) = (vec![None; written.len()], vec![vec![]; written.len() + 1]);
    for property in wanted {
        place(property).inspect(|&at| heirs[at] = Some(property));
    }
    let mut next = 0;
    for property in wanted {
        match (place(property), heirs.get_mut(next)) {
            (Some(at), _) => next = at + 1,
            // So one that is renamed stays where it was.
            (None, Some(free @ None)) => (*free, next) = (Some(property), next + 1),
            (None, _) => additions[next].push(property),
        }
    }
    (heirs, additions)
}
