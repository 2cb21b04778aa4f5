//! How a tree lies in memory: two flat arrays, linked by index, and the text that they point into.

use std::ops::Range;

use crate::charset::coding::Coding;
use crate::error::Repair;
use crate::value::Value;
use crate::value::event::{Event, Ident, name_len};

/// The most bytes or events that a tree can index.
pub(super) const MAX_LEN: usize = u32::MAX as usize;

/// The index of the root, which is its own parent.
pub(super) const ROOT: u32 = 0;

pub(super) struct FlatTree<'a> {
    /// The nodes in file order; never empty. A node's first child, if it has one, is the next node.
    pub(super) links: &'a [Links],
    pub(super) entries: &'a [Entry],
    pub(super) text: Text<'a>,
    pub(super) repairs: &'a [Repair],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    pub(super) parent: u32,
    /// For the first node of a variation, the index after its last descendant; for any other, 0.
    pub(super) after: u32,
    pub(super) first_entry: u32,
}

/// One value, as places in the [`Text`]. A property is a run of entries with the same `name`.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) name: u32,
    pub(super) value: u32,
    pub(super) len: u32,
}

/// Where names and values are.
#[derive(Clone, Copy)]
pub(super) enum Text<'a> {
    /// At offsets in a game.
    Game(&'a [u8], Coding),
    /// At indexes among the events that a builder was given.
    Events(&'a [Event<'a>]),
}

impl<'a> Text<'a> {
    #[inline]
    pub(super) fn name(&self, entry: &Entry) -> Ident<'a> {
        let at = entry.name as usize;
        match self {
            Self::Game(game, _) => Ident::lenient(&game[at..at + name_len(&game[at..])]),
            Self::Events(events) => match events[at] {
                Event::Property(name) => name,
                _ => unreachable!("an entry's name is the index of a property"),
            },
        }
    }

    #[inline]
    pub(super) fn value(&self, entry: &Entry) -> Value<'a> {
        let at = entry.value as usize;
        match self {
            Self::Game(game, coding) => Value::new(&game[at..at + entry.len as usize], *coding),
            Self::Events(events) => match events[at] {
                Event::Value(value) => value,
                _ => unreachable!("an entry's value is the index of a value"),
            },
        }
    }
}

/// Which of all `len` entries are a node's. They run up to the next node's first.
#[inline]
pub(super) fn entries_of(links: &[Links], node: usize, len: usize) -> Range<usize> {
    let end = links
        .get(node + 1)
        .map_or(len, |next| next.first_entry as usize);
    links[node].first_entry as usize..end
}
