//! How a document lies in memory: one text, and an array of nodes that are linked by index and
//! point into it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::error::{EditError, EditErrorKind};

pub(super) const ROOT: u32 = 0;

/// The link to no node. The root is nobody's child or sibling, and is its own parent.
pub(super) const NONE: u32 = ROOT;

/// The most bytes or nodes that can be indexed.
pub(super) const MAX_LEN: usize = u32::MAX as usize;

/// Room for the first edits, so that they need not copy the whole game.
const SPARE_BYTES: usize = 512;
const SPARE_NODES: usize = 4;

/// Names a node of a [`Document`](crate::Document) until it is removed, wherever it is moved.
///
/// It names the same node in a clone of the document, and no node in any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    index: u32,
    stamp: u32,
}

/// A part of [`Store::text`].
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    #[inline]
    pub(super) fn new(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One node. White space belongs to what follows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub(super) parent: u32,
    pub(super) first_child: u32,
    pub(super) last_child: u32,
    pub(super) previous: u32,
    pub(super) next: u32,
    /// Tells this node from any other that has, or had, the same index. 0 if the slot is free.
    pub(super) stamp: u32,
    /// The `(` if the file has one here, the `;` and the properties.
    pub(super) text: Span,
    /// The `)` that goes with that `(`, or nothing.
    pub(super) close: Span,
}

impl Slot {
    /// A node with no parentheses, children or siblings yet.
    #[inline]
    pub(super) fn new(parent: u32, stamp: u32, text: Range<usize>) -> Self {
        Self {
            parent,
            stamp,
            text: Span::new(text),
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn has_siblings(&self) -> bool {
        self.previous != NONE || self.next != NONE
    }
}

/// What is left of the [spare bytes](super::room) after the last value of a property.
#[derive(Clone)]
pub(super) struct Room {
    pub(super) name: String,
    /// Counted from the start of the node's text.
    pub(super) free: Range<usize>,
}

/// A stamp that no node in this process has, short of four billion others in between.
pub(super) fn new_stamp() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed).max(1)
}

/// The way into a node, or out of it after all its descendants.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Enter(u32),
    Leave(u32),
}

impl Step {
    pub(super) fn index(self) -> u32 {
        let (Self::Enter(index) | Self::Leave(index)) = self;
        index
    }
}

#[derive(Clone)]
pub(super) struct Store {
    /// The input as it was read, which never changes, and then all that was written since.
    pub(super) text: Vec<u8>,
    input_len: usize,
    /// How much of what was written is no node's any more.
    unused: usize,
    pub(super) slots: Vec<Slot>,
    free: Vec<u32>,
    /// The rooms of the few nodes that have any, in the order of their text.
    pub(super) rooms: BTreeMap<u32, Vec<Room>>,
    /// What the root's `CA` says, if that has been looked up since the root's text was set.
    pub(super) label: OnceLock<String>,
}

impl Store {
    /// A store with no node yet, and room for so many; `None` if there is no memory for that.
    pub(super) fn new(input: &[u8], nodes: usize) -> Option<Self> {
        let (mut text, mut slots) = (Vec::new(), Vec::new());
        text.try_reserve_exact(input.len() + SPARE_BYTES).ok()?;
        slots.try_reserve_exact(nodes + SPARE_NODES).ok()?;
        text.extend_from_slice(input);
        Some(Self {
            text,
            input_len: input.len(),
            unused: 0,
            slots,
            free: Vec::new(),
            rooms: BTreeMap::new(),
            label: OnceLock::new(),
        })
    }

    pub(super) fn input(&self) -> &[u8] {
        &self.text[..self.input_len]
    }

    #[inline]
    pub(super) fn slot(&self, index: u32) -> &Slot {
        &self.slots[index as usize]
    }

    #[inline]
    fn slot_mut(&mut self, index: u32) -> &mut Slot {
        &mut self.slots[index as usize]
    }

    #[inline]
    pub(super) fn id(&self, index: u32) -> NodeId {
        let stamp = self.slot(index).stamp;
        NodeId { index, stamp }
    }

    #[inline]
    pub(super) fn index(&self, id: NodeId) -> Option<u32> {
        let slot = self.slots.get(id.index as usize)?;
        (slot.stamp == id.stamp).then_some(id.index)
    }

    #[inline]
    pub(super) fn text_of(&self, index: u32) -> &[u8] {
        &self.text[self.slot(index).text.range()]
    }

    /// Whether the node is saved with a `(`: the file's own, or one that its siblings call for.
    #[inline]
    pub(super) fn starts_variation(&self, index: u32) -> bool {
        let slot = self.slot(index);
        slot.close.end != 0 || slot.has_siblings()
    }

    /// The steps through a node and all its descendants, in file order.
    #[inline]
    pub(super) fn walk(&self, top: u32) -> impl Iterator<Item = Step> {
        std::iter::successors(Some(Step::Enter(top)), move |&step| {
            let slot = self.slot(step.index());
            Some(match step {
                Step::Enter(index) if slot.first_child == NONE => Step::Leave(index),
                Step::Enter(_) => Step::Enter(slot.first_child),
                Step::Leave(index) if index == top => return None,
                Step::Leave(_) if slot.next == NONE => Step::Leave(slot.parent),
                Step::Leave(_) => Step::Enter(slot.next),
            })
        })
    }

    /// A node and all its descendants, in file order.
    #[inline]
    pub(super) fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        self.walk(top).filter_map(|step| match step {
            Step::Enter(index) => Some(index),
            Step::Leave(_) => None,
        })
    }

    /// Fails unless so many more bytes can be indexed.
    pub(super) fn check_size(&self, len: usize) -> Result<(), EditError> {
        let fits = len < MAX_LEN - self.text.len();
        fits.then_some(()).ok_or(EditErrorKind::TooLarge.into())
    }

    /// Makes a node that is linked to no other.
    pub(super) fn create(&mut self, text: &[u8]) -> Result<u32, EditError> {
        // Each node has a byte of the text, so this limits their number too.
        self.check_size(text.len())?;
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            (self.slots.len() - 1) as u32
        });
        self.slot_mut(index).stamp = new_stamp();
        self.set_text(index, text)?;
        Ok(index)
    }

    /// Frees a node that is linked to no parent, and its descendants.
    pub(super) fn destroy(&mut self, top: u32) {
        for index in self.subtree(top).collect::<Vec<_>>() {
            let slot = std::mem::take(self.slot_mut(index));
            self.release(slot.text);
            self.release(slot.close);
            self.rooms.remove(&index);
            self.free.push(index);
        }
    }

    /// Makes a node a child of `parent`, before the child `next` or else last.
    pub(super) fn link(&mut self, index: u32, parent: u32, next: u32) {
        let previous = std::mem::replace(self.link_back_from(parent, next), index);
        *self.link_on_from(parent, previous) = index;
        let slot = self.slot_mut(index);
        (slot.parent, slot.previous, slot.next) = (parent, previous, next);
    }

    /// Takes a node out of its parent's children.
    pub(super) fn unlink(&mut self, index: u32) {
        let slot = *self.slot(index);
        *self.link_on_from(slot.parent, slot.previous) = slot.next;
        *self.link_back_from(slot.parent, slot.next) = slot.previous;
    }

    /// The link to the child that follows `child`. The first child follows none.
    fn link_on_from(&mut self, parent: u32, child: u32) -> &mut u32 {
        match child {
            NONE => &mut self.slot_mut(parent).first_child,
            _ => &mut self.slot_mut(child).next,
        }
    }

    /// The link to the child that precedes `child`. The last child precedes none.
    fn link_back_from(&mut self, parent: u32, child: u32) -> &mut u32 {
        match child {
            NONE => &mut self.slot_mut(parent).last_child,
            _ => &mut self.slot_mut(child).previous,
        }
    }

    /// The node must have no rooms.
    pub(super) fn set_text(&mut self, index: u32, text: &[u8]) -> Result<(), EditError> {
        self.check_size(text.len())?;
        if index == ROOT {
            self.label.take();
        }
        let start = self.text.len();
        self.text.extend_from_slice(text);
        let new = Span::new(start..self.text.len());
        let old = std::mem::replace(&mut self.slot_mut(index).text, new);
        self.release(old);
        // By now at least as much has been written as compacting will cost.
        if self.unused > self.text.len() / 2 + self.slots.len() {
            self.compact();
        }
        Ok(())
    }

    /// Overwrites a text that has been set with one that is no longer.
    pub(super) fn shorten(&mut self, index: u32, text: &[u8]) {
        let old = self.slot(index).text.range();
        let new = old.start..old.start + text.len();
        self.text[new.clone()].copy_from_slice(text);
        self.release(Span::new(new.end..old.end));
        self.slot_mut(index).text = Span::new(new);
    }

    fn release(&mut self, span: Span) {
        if span.start as usize >= self.input_len {
            self.unused += span.range().len();
        }
    }

    /// Drops the unused text, so that a document does not grow with the number of edits.
    #[cold]
    fn compact(&mut self) {
        let mut text = self.input().to_vec();
        let slots = self.slots.iter_mut();
        for span in slots.flat_map(|slot| [&mut slot.text, &mut slot.close]) {
            if span.start as usize >= self.input_len {
                let start = text.len();
                text.extend_from_slice(&self.text[span.range()]);
                *span = Span::new(start..text.len());
            }
        }
        (self.text, self.unused) = (text, 0);
    }
}
