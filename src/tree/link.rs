//! Links events that are known to be in order into a tree's arrays.

use std::collections::HashMap;

use bumpalo::collections::Vec as ArenaVec;
use smallvec::SmallVec;

use super::{Arena, Entry, Links, ROOT, Tree};
use crate::game::MAX_REPAIRS;
use crate::{Event, Ident, Repair};

/// The most nodes or values that a tree can index.
pub(super) const MAX_LEN: usize = u32::MAX as usize;

/// The caller keeps the events in order, and fewer than [`MAX_LEN`].
pub(super) struct Linker<'a> {
    links: ArenaVec<'a, Links>,
    entries: ArenaVec<'a, Entry<'a>>,
    /// For each open variation, its first node.
    open: SmallVec<[u32; 32]>,
    /// The node that the next one hangs from.
    parent: u32,
    /// The first node of the variation that has just ended, or else [`ROOT`].
    elder: u32,
    name: &'a [u8],
    name_is_long: bool,
    /// By a name's first and last letter: the low byte of the last node that had such a name.
    /// This never needs clearing, and it errs only towards suspecting a repeat.
    last_seen: [[u8; 32]; 32],
    may_repeat: bool,
    /// The first few properties that were merged into an earlier one.
    pub(super) repeats: Vec<Ident<'a>>,
}

impl<'a> Linker<'a> {
    /// Makes room for about so many values, since an array that grows strands its old memory.
    #[inline]
    pub(super) fn new(arena: &'a Arena, values: usize) -> Self {
        Self {
            links: ArenaVec::with_capacity_in(values, &arena.0),
            entries: ArenaVec::with_capacity_in(values, &arena.0),
            open: SmallVec::new(),
            parent: ROOT,
            elder: ROOT,
            name: &[],
            name_is_long: false,
            last_seen: [[u8::MAX; 32]; 32],
            may_repeat: false,
            repeats: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.links.len().max(self.entries.len())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, event: Event<'a>) {
        match event {
            Event::Value(value) => self.entries.push(Entry {
                name: self.name,
                raw: value.raw(),
                name_is_long: self.name_is_long,
                coding: value.coding(),
            }),
            Event::Property(name) => self.property(name),
            Event::Node => self.node(),
            Event::StartVariation => self.start_variation(),
            Event::EndVariation => self.end_variation(),
        }
    }

    /// Merges the repeats of the last node. Call it before looking at `repeats`.
    #[inline(always)]
    pub(super) fn end_node(&mut self) {
        if self.may_repeat {
            self.merge_repeats();
        }
    }

    #[inline]
    pub(super) fn into_tree(self, repairs: &'a [Repair]) -> Tree<'a> {
        Tree {
            links: self.links.into_bump_slice(),
            entries: self.entries.into_bump_slice(),
            repairs,
        }
    }

    #[inline(always)]
    fn node(&mut self) {
        self.end_node();
        let (index, first_entry) = (self.links.len() as u32, self.entries.len() as u32);
        self.links.push(Links {
            parent: self.parent,
            next_sibling: ROOT,
            first_entry,
        });
        self.parent = index;
    }

    #[inline(always)]
    fn property(&mut self, name: Ident<'a>) {
        (self.name, self.name_is_long) = (name.raw(), name.is_long());
        let (first, last) = if name.is_long() {
            ends(&name.name_bytes())
        } else {
            ends(name.raw())
        };
        let node = self.parent as u8;
        if std::mem::replace(&mut self.last_seen[first % 32][last % 32], node) == node {
            self.may_repeat = true;
        }
    }

    #[inline(always)]
    fn start_variation(&mut self) {
        let first = self.links.len() as u32;
        if self.elder != ROOT {
            self.links[std::mem::replace(&mut self.elder, ROOT) as usize].next_sibling = first;
        }
        self.open.push(first);
    }

    #[inline(always)]
    fn end_variation(&mut self) {
        self.elder = self.open.pop().unwrap_or(ROOT);
        self.parent = self.links[self.elder as usize].parent;
    }

    /// Moves the values of each repeated property of the last node to its first place.
    #[cold]
    fn merge_repeats(&mut self) {
        self.may_repeat = false;
        let start = self
            .links
            .last()
            .map_or(0, |node| node.first_entry as usize);
        let entries = &mut self.entries[start..];
        // The values of one `Property` event share the very same name, not just an equal one.
        let properties = entries.chunk_by(|one, other| std::ptr::eq(one.name, other.name));
        let mut ranks = HashMap::new();
        let mut has_repeats = false;
        for name in properties.map(|property| property[0].name()) {
            let known = ranks.len();
            if *ranks.entry(name).or_insert(known) < known {
                has_repeats = true;
                self.repeats
                    .extend((self.repeats.len() <= MAX_REPAIRS).then_some(name));
            }
        }
        if has_repeats {
            entries.sort_by_cached_key(|entry| ranks[&entry.name()]);
        }
    }
}

#[inline(always)]
fn ends(name: &[u8]) -> (usize, usize) {
    (name[0].into(), name[name.len() - 1].into())
}
