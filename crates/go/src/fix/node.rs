//! A node whose properties can be changed.

use std::borrow::Cow;
use std::fmt::Write as _;

use kifu::properties::{Definition, Role, lookup};
use kifu::{Event, Ident, Value};

use crate::check::finding::EventIndex;

/// A value, and the event that it came from.
#[derive(Clone, Debug)]
pub(super) struct Item<'a> {
    /// As the game has it. A note quotes only this.
    written: Option<Value<'a>>,
    changed: Option<Box<str>>,
    is_noted: bool,
    pub(super) event: EventIndex,
}

impl<'a> Item<'a> {
    pub(super) fn stored(value: Value<'a>, event: EventIndex) -> Item<'a> {
        Item {
            written: Some(value),
            changed: None,
            is_noted: false,
            event,
        }
    }

    pub(super) fn new(text: impl Into<Box<str>>, event: EventIndex) -> Item<'a> {
        Item {
            written: None,
            changed: Some(text.into()),
            is_noted: false,
            event,
        }
    }

    pub(super) fn value(&self) -> Value<'_> {
        let changed = self.changed.as_deref().map(Value::literal);
        changed.or(self.written).unwrap_or(Value::literal(""))
    }

    pub(super) fn set(&mut self, text: impl Into<Box<str>>) {
        self.changed = Some(text.into());
    }
}

/// A property. One that is left with no values is not written.
#[derive(Clone, Debug)]
pub(super) struct Property<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) definition: Option<&'static Definition>,
    pub(super) event: EventIndex,
    pub(super) items: Vec<Item<'a>>,
}

impl<'a> Property<'a> {
    /// A property of FF\[4\] with one value.
    pub(super) fn new(name: &'static str, item: Item<'a>) -> Property<'a> {
        Property {
            name: name.into(),
            definition: lookup(name.as_bytes()),
            event: item.event,
            items: vec![item],
        }
    }

    pub(super) fn rename(&mut self, name: &'static str) {
        (self.name, self.definition) = (name.into(), lookup(name.as_bytes()));
    }

    pub(super) fn role(&self) -> Role {
        self.definition.map_or(Role::Any, Definition::role)
    }

    pub(super) fn is_move(&self) -> bool {
        matches!(&*self.name, "B" | "W") && !self.items.is_empty()
    }
}

/// What could not be mended, to be kept in a node's comment.
#[derive(Debug, Default)]
pub(super) struct Notes(String);

impl Notes {
    /// Quotes the values as they were written, each at most once.
    pub(super) fn keep(&mut self, name: &str, items: &mut [Item<'_>]) {
        let unquoted = |item: &mut Item<'_>| {
            let is_new = !std::mem::replace(&mut item.is_noted, true);
            Some(item.written.filter(|_| is_new)?.text().replace('\0', " "))
        };
        for (index, text) in items.iter_mut().filter_map(unquoted).enumerate() {
            if index == 0 {
                _ = write!(self.0, "\nBefore fixing: {name}");
            }
            _ = write!(self.0, "[{text}]");
        }
    }

    /// Keeps a whole property, and leaves it with no values.
    pub(super) fn take(&mut self, property: &mut Property<'_>) {
        self.keep(&property.name, &mut std::mem::take(&mut property.items));
    }
}

#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub(super) event: EventIndex,
    pub(super) properties: Vec<Property<'a>>,
    pub(super) notes: Notes,
}

impl<'a> Node<'a> {
    pub(super) fn find(&mut self, name: &str) -> Option<&mut Property<'a>> {
        self.properties
            .iter_mut()
            .find(|property| property.name == name && !property.items.is_empty())
    }

    /// Puts the node's notes at the end of its comment.
    pub(super) fn add_notes(&mut self) {
        let notes = std::mem::take(&mut self.notes.0);
        if notes.is_empty() {
            return;
        }
        match self.find("C") {
            Some(comment) => {
                let text = comment.items[0].value().text().into_owned();
                comment.items[0].set(text + &notes);
            }
            None => self
                .properties
                .push(Property::new("C", Item::new(&notes[1..], self.event))),
        }
    }

    /// The node's `Property` and `Value` events.
    pub(super) fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let properties = self.properties.iter().filter(|it| !it.items.is_empty());
        properties.flat_map(|property| {
            let name = Ident::new(&property.name).expect("names come from the reader or the table");
            let values = property.items.iter().map(|item| Event::Value(item.value()));
            [Event::Property(name)].into_iter().chain(values)
        })
    }
}
