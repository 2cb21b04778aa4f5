//! Links events that are known to be in order into a tree's arrays.

use bumpalo::collections::Vec as ArenaVec;
use smallvec::SmallVec;

use super::{Arena, Entry, Links, ROOT, Tree};
use crate::error::Repair;
use crate::read::game::MAX_REPAIRS;
use crate::value::event::{Event, Ident};

/// The most nodes or values that a tree can index.
pub(super) const MAX_LEN: usize = u32::MAX as usize;

/// The caller keeps the events in order, and fewer than [`MAX_LEN`].
pub(super) struct Linker<'a> {
    links: ArenaVec<'a, Links>,
    entries: ArenaVec<'a, Entry<'a>>,
    /// The first node of the innermost open variation. Such a node has no next sibling yet, so
    /// that link holds the first node of the variation around it, and no stack is needed.
    open: usize,
    /// What the next node's `next_sibling` starts as.
    outer: usize,
    /// The node that the next one hangs from.
    parent: usize,
    /// The first node of the variation that has just ended, or else 0.
    elder: usize,
    name: &'a [u8],
    /// By a name's first and last letter: the low byte of the last node that had such a name.
    /// This never needs clearing, and it errs only towards suspecting a repeat.
    last_seen: [[u8; 32]; 32],
    may_repeat: bool,
    /// The first few properties that were merged into an earlier one.
    pub(super) repeats: SmallVec<[Ident<'a>; 4]>,
}

impl<'a> Linker<'a> {
    /// Makes room for about so many values, since an array that grows strands its old memory.
    #[inline]
    pub(super) fn new(arena: &'a Arena, values: usize) -> Self {
        Self {
            links: ArenaVec::with_capacity_in(values, &arena.0),
            entries: ArenaVec::with_capacity_in(values, &arena.0),
            open: 0,
            outer: 0,
            parent: 0,
            elder: 0,
            name: &[],
            last_seen: [[u8::MAX; 32]; 32],
            may_repeat: false,
            repeats: SmallVec::new(),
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
                value,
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
        let parent = std::mem::replace(&mut self.parent, self.links.len());
        self.links.push(Links {
            parent: parent as u32,
            next_sibling: std::mem::take(&mut self.outer) as u32,
            first_entry: self.entries.len() as u32,
        });
    }

    #[inline(always)]
    fn property(&mut self, name: Ident<'a>) {
        self.name = name.raw();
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
        let first = self.links.len();
        if self.elder != 0 {
            self.links[std::mem::take(&mut self.elder)].next_sibling = first as u32;
        }
        self.outer = std::mem::replace(&mut self.open, first);
    }

    #[inline(always)]
    fn end_variation(&mut self) {
        let first = &mut self.links[self.open];
        self.elder = self.open;
        self.open = std::mem::replace(&mut first.next_sibling, ROOT) as usize;
        self.parent = first.parent as usize;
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
        let mut sorted: SmallVec<[_; 32]> = entries
            .iter()
            .enumerate()
            .map(|(at, entry)| (entry.name().name_bytes(), at))
            .collect();
        sorted.sort_unstable();

        // Each entry's place is that of the first with its name, and then its own.
        let mut places = SmallVec::<[_; 32]>::new();
        let mut repeats = SmallVec::<[_; 4]>::new();
        for group in sorted.chunk_by(|one, other| one.0 == other.0) {
            places.extend(group.iter().map(|&(_, at)| (group[0].1, at)));
            // The values of one `Property` event share the very same name, not just an equal one.
            let is_repeat = |&at: &usize| !std::ptr::eq(entries[at].name, entries[at - 1].name);
            repeats.extend(group[1..].iter().map(|&(_, at)| at).filter(is_repeat));
        }
        repeats.sort_unstable();
        let room = MAX_REPAIRS + 1 - self.repeats.len();
        self.repeats
            .extend(repeats.iter().take(room).map(|&at| entries[at].name()));
        places.sort_unstable();
        let merged: SmallVec<[_; 32]> = places.iter().map(|&(_, at)| entries[at]).collect();
        entries.copy_from_slice(&merged);
    }
}

#[inline(always)]
fn ends(name: &[u8]) -> (usize, usize) {
    (name[0].into(), name[name.len() - 1].into())
}
