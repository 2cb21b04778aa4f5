//! Links events that are known to be in order into a tree's arrays.

use smallvec::SmallVec;

use super::flat::{Entry, Links};
use crate::lex::moves::{MOVE_LEN, NESTED_LEN, run_of};
use crate::value::event::{Event, Ident};

/// Fills arrays that have exactly one place for each node and each value.
///
/// No method that is not inlined takes it, so that a loop over a game keeps it in registers.
pub(super) struct Linker<'l> {
    links: &'l mut [Links],
    entries: &'l mut [Entry],
    repeats: &'l mut Repeats,
    nodes: usize,
    values: usize,
    /// The first node of the innermost open variation. What comes after it is not known yet, so
    /// that link holds the first node of the variation around it, and no stack is needed.
    open: usize,
    /// The node that the next one hangs from.
    parent: usize,
    name: u32,
    /// The last property's place in [`Repeats::last_seen`], unless the node has had none.
    name_slot: usize,
}

/// One past the last place in [`Repeats::last_seen`].
const NO_NAME: usize = 32 * 32;

/// Finds the nodes that may have a property twice. It errs only towards suspecting one.
pub(super) struct Repeats {
    /// By a name's first and last letter: the low byte of the last node that had such a name.
    last_seen: [u8; NO_NAME],
    pub(super) suspects: SmallVec<[u32; 16]>,
}

impl Repeats {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            last_seen: [u8::MAX; NO_NAME],
            suspects: SmallVec::new(),
        }
    }

    #[cold]
    fn suspect(&mut self, node: u32) {
        if self.suspects.last() != Some(&node) {
            self.suspects.push(node);
        }
    }
}

impl<'l> Linker<'l> {
    #[inline(always)]
    pub(super) fn new(
        links: &'l mut [Links],
        entries: &'l mut [Entry],
        repeats: &'l mut Repeats,
    ) -> Self {
        Self {
            links,
            entries,
            repeats,
            nodes: 0,
            values: 0,
            open: 0,
            parent: 0,
            name: 0,
            name_slot: NO_NAME,
        }
    }

    /// `place` says where a name's or a value's bytes are in the tree's text.
    #[inline(always)]
    pub(super) fn add(&mut self, event: Event<'_>, place: impl Fn(&[u8]) -> usize) {
        match event {
            Event::Value(value) => self.value(place(value.raw()), value.raw().len()),
            Event::Property(name) => self.property(name, place(name.raw())),
            Event::Node => self.node(),
            Event::StartVariation => self.start_variation(),
            Event::EndVariation => self.end_variation(),
        }
    }

    /// Links any long run of moves that `text` starts with, and gives its length. `text` stands
    /// `at` this offset in a grammatical game, just after a move.
    #[inline(always)]
    pub(super) fn add_run(&mut self, text: &[u8], at: usize) -> usize {
        // Of a short run, the call would cost more than it saves.
        match text.first_chunk::<{ 3 * NESTED_LEN + 2 }>() {
            Some(ahead) if ahead[0] == b';' && ahead[4 * MOVE_LEN] == b';' => {
                self.add_moves::<MOVE_LEN>(text, at)
            }
            Some([b'\n', b'(', .., b'\n', b'(']) => self.add_moves::<NESTED_LEN>(text, at),
            _ => 0,
        }
    }

    #[inline(always)]
    fn add_moves<const LEN: usize>(&mut self, text: &[u8], at: usize) -> usize {
        let links = &mut self.links[self.nodes..];
        let entries = &mut self.entries[self.values..];
        let first = [self.nodes, self.values, at + LEN - "B[pd]".len()].map(|it| it as u32);
        let count = link_moves::<LEN>(text, links, entries, first);
        if let Some(last) = count.checked_sub(1) {
            if LEN == NESTED_LEN {
                links[0].after = std::mem::replace(&mut self.open, self.nodes + last) as u32;
            }
            (self.parent, self.name) = (self.nodes + last, entries[last].name);
            self.name_slot = slot_of(&text[count * LEN - "B[pd]".len()..][..1]);
            (self.nodes, self.values) = (self.nodes + count, self.values + count);
        }
        count * LEN
    }

    #[inline(always)]
    fn node(&mut self) {
        let links = &mut self.links[self.nodes];
        links.parent = std::mem::replace(&mut self.parent, self.nodes) as u32;
        links.first_entry = self.values as u32;
        self.nodes += 1;
        self.name_slot = NO_NAME;
    }

    /// Most nodes have one property, so a name is noted only when another follows it.
    #[inline(always)]
    fn property(&mut self, name: Ident<'_>, at: usize) {
        let slot = if name.is_long() {
            slot_of(&name.name_bytes())
        } else {
            slot_of(name.raw())
        };
        let earlier = std::mem::replace(&mut self.name_slot, slot);
        if earlier < NO_NAME {
            self.repeats.last_seen[earlier] = self.parent as u8;
            if self.repeats.last_seen[slot] == self.parent as u8 {
                self.repeats.suspect(self.parent as u32);
            }
        }
        self.name = at as u32;
    }

    #[inline(always)]
    fn value(&mut self, at: usize, len: usize) {
        self.entries[self.values] = Entry {
            name: self.name,
            value: at as u32,
            len: len as u32,
        };
        self.values += 1;
    }

    #[inline(always)]
    fn start_variation(&mut self) {
        self.links[self.nodes].after = std::mem::replace(&mut self.open, self.nodes) as u32;
    }

    #[inline(always)]
    fn end_variation(&mut self) {
        let first = &mut self.links[self.open];
        self.open = std::mem::replace(&mut first.after, self.nodes as u32) as usize;
        self.parent = first.parent as usize;
    }
}

/// A name's place in [`Repeats::last_seen`].
#[inline(always)]
fn slot_of(name: &[u8]) -> usize {
    usize::from(name[0] % 32) * 32 + usize::from(name[name.len() - 1] % 32)
}

/// Hangs each move of a run from the node before it, and counts them. The first has this index
/// among the nodes, this one among the values, and its name at this offset.
#[inline(never)]
fn link_moves<const LEN: usize>(
    text: &[u8],
    links: &mut [Links],
    entries: &mut [Entry],
    [node, value, name]: [u32; 3],
) -> usize {
    let mut count = 0;
    for ((links, entry), ()) in links.iter_mut().zip(entries).zip(run_of::<LEN>(text)) {
        let (parent, name) = (node + count - 1, name + count * LEN as u32);
        *links = Links {
            parent,
            after: if LEN == NESTED_LEN { parent } else { 0 },
            first_entry: value + count,
        };
        *entry = Entry {
            name,
            value: name + "B[".len() as u32,
            len: 2,
        };
        count += 1;
    }
    count as usize
}
