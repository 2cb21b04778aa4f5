//! From events to a tree.

use std::collections::HashMap;
use std::fmt;

use bumpalo::collections::Vec as ArenaVec;
use smallvec::SmallVec;

use super::{Arena, Entry, Links, ROOT, Tree};
use crate::game::MAX_REPAIRS;
use crate::{Charset, Error, ErrorKind, Event, Game, Ident, Position, Repair, error};

impl<'a> Game<'a> {
    /// Builds the game's tree in `arena`. Its values borrow from the input.
    ///
    /// # Errors
    ///
    /// When strict, a fault of grammar or a property that is repeated in a node. When
    /// recovering, the values of such a property are merged, and [`Tree::repairs`] says so.
    pub fn tree(&self, arena: &'a Arena) -> Result<Tree<'a>, Error> {
        let mut builder = TreeBuilder::new(arena);
        builder.reserve_for(self.bytes());
        let mut events = self.events();
        let misfit =
            events.try_for_each(|event| builder.add(event.map_err(Some)?).map_err(|_| None));

        // A name borrows from the game, so its address gives its offset.
        let fault = |name: &Ident<'_>| {
            let start = name.raw().as_ptr().addr() - self.bytes().as_ptr().addr();
            (ErrorKind::RepeatedProperty, start..start + name.raw().len())
        };
        if let Some(name) = builder.repeats.first().filter(|_| !self.recovers()) {
            return Err(self.fail(fault(name)));
        }
        // A reader's events are always in order, so only their number can be refused.
        misfit
            .map_err(|error| error.unwrap_or_else(|| self.fail((ErrorKind::TreeTooLarge, 0..0))))?;
        let repairs = match &builder.repeats[..] {
            [] => &[][..],
            repeats => arena
                .0
                .alloc_slice_copy(&self.locate(repeats.iter().map(fault).collect())),
        };
        Ok(builder.into_tree(repairs))
    }
}

/// Builds a tree from the events of one game, for when you filter or make the events yourself.
/// Otherwise use [`Game::tree`], whose errors know their place.
///
/// ```
/// use kifu::{Arena, Event, Reader, TreeBuilder};
///
/// // Keep the main line only.
/// let arena = Arena::new();
/// let mut builder = TreeBuilder::new(&arena);
/// builder.push(Event::StartVariation)?;
/// for event in Reader::new(b"(;B[pd](;W[dp])(;W[dd]))") {
///     match event? {
///         Event::StartVariation => {}
///         Event::EndVariation => break,
///         event => builder.push(event)?,
///     }
/// }
/// builder.push(Event::EndVariation)?;
/// assert_eq!(builder.finish()?, kifu::parse("(;B[pd];W[dp])", &arena)?);
/// # Ok::<(), kifu::Error>(())
/// ```
pub struct TreeBuilder<'a> {
    links: ArenaVec<'a, Links>,
    entries: ArenaVec<'a, Entry<'a>>,
    /// For each open variation, its first node.
    open: SmallVec<[u32; 32]>,
    /// The node that the next one hangs from.
    parent: u32,
    /// The first node of the variation that has just ended.
    elder: u32,
    last: Last,
    name: Ident<'a>,
    /// The first entry of the node that is being built.
    node_start: usize,
    /// The first few properties that were merged into an earlier one.
    repeats: Vec<Ident<'a>>,
}

/// The kind of the last event.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Start,
    Node,
    Property,
    Value,
    End,
}

impl<'a> TreeBuilder<'a> {
    /// Starts a tree in `arena`.
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            links: ArenaVec::new_in(&arena.0),
            entries: ArenaVec::new_in(&arena.0),
            open: SmallVec::new(),
            parent: ROOT,
            elder: ROOT,
            last: Last::Nothing,
            name: Ident::upper_case(b"C"),
            node_start: 0,
            repeats: Vec::new(),
        }
    }

    /// Adds the next event.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MisplacedEvent`] for one that the grammar does not allow here, which is then
    /// left out. Events carry no position, so the builder's errors all point at the start.
    #[inline]
    pub fn push(&mut self, event: Event<'a>) -> Result<(), Error> {
        self.add(event)
            .map_err(|kind| placeless(kind, format!("{event:?} cannot come here")))
    }

    /// Gives the tree.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MisplacedEvent`] if the game has not ended, and
    /// [`ErrorKind::RepeatedProperty`] if a node had a property twice.
    pub fn finish(self) -> Result<Tree<'a>, Error> {
        if self.last != Last::End || !self.open.is_empty() {
            return Err(placeless(
                ErrorKind::MisplacedEvent,
                "an EndVariation is missing",
            ));
        }
        match self.repeats.first() {
            Some(name) => Err(placeless(
                ErrorKind::RepeatedProperty,
                error::quote(name.raw(), Charset::UTF_8),
            )),
            None => Ok(self.into_tree(&[])),
        }
    }

    /// Sizes the arrays by counting bytes, since growing one in an arena strands its old memory.
    fn reserve_for(&mut self, game: &[u8]) {
        // Text can hold any number of these bytes, so the counts are only trusted so far.
        let count = |byte| memchr::memchr_iter(byte, game).count().min(1 << 20);
        self.links.reserve_exact(count(b';'));
        self.entries.reserve_exact(count(b'['));
    }

    fn into_tree(self, repairs: &'a [Repair]) -> Tree<'a> {
        Tree {
            links: self.links.into_bump_slice(),
            entries: self.entries.into_bump_slice(),
            repairs,
        }
    }

    #[inline(always)]
    fn add(&mut self, event: Event<'a>) -> Result<(), ErrorKind> {
        use Last::{End, Node, Nothing, Property, Start, Value};
        self.last = match (event, self.last) {
            (Event::Value(value), Property | Value) => {
                self.entries.push(Entry {
                    name: self.name,
                    value,
                });
                Value
            }
            (Event::Property(name), Node | Value) => {
                self.name = name;
                Property
            }
            (Event::Node, Start | Node | Value) => {
                self.node()?;
                Node
            }
            (Event::StartVariation, Nothing | Node | Value | End)
                if self.last != End || !self.open.is_empty() =>
            {
                self.start_variation()?;
                Start
            }
            (Event::EndVariation, Node | Value | End) => {
                self.end_variation()?;
                End
            }
            _ => return Err(ErrorKind::MisplacedEvent),
        };
        Ok(())
    }

    #[inline(always)]
    fn node(&mut self) -> Result<(), ErrorKind> {
        self.end_node();
        let (index, first_entry) = (index(self.links.len())?, index(self.entries.len())?);
        self.links.push(Links {
            parent: self.parent,
            next_sibling: ROOT,
            first_entry,
        });
        self.parent = index;
        Ok(())
    }

    #[inline]
    fn start_variation(&mut self) -> Result<(), ErrorKind> {
        let first = index(self.links.len())?;
        if self.last == Last::End {
            self.links[self.elder as usize].next_sibling = first;
        }
        self.open.push(first);
        Ok(())
    }

    #[inline]
    fn end_variation(&mut self) -> Result<(), ErrorKind> {
        self.end_node();
        self.elder = self.open.pop().ok_or(ErrorKind::MisplacedEvent)?;
        self.parent = self.links[self.elder as usize].parent;
        Ok(())
    }

    #[inline(always)]
    fn end_node(&mut self) {
        let start = std::mem::replace(&mut self.node_start, self.entries.len());
        if self.entries.len() - start > 1 && may_repeat(&self.entries[start..]) {
            merge_repeats(&mut self.entries[start..], &mut self.repeats);
        }
    }
}

/// The name of each `Property` event of a node.
#[inline]
fn names<'a>(entries: &[Entry<'a>]) -> impl Iterator<Item = Ident<'a>> {
    // The values of one event share the very same name, not just an equal one.
    let properties = entries.chunk_by(|one, other| std::ptr::eq(one.name.raw(), other.name.raw()));
    properties.map(|property| property[0].name)
}

/// A quick test that is exact for names of one or two capitals, and errs towards `true` for others.
fn may_repeat(entries: &[Entry<'_>]) -> bool {
    let mut seen = [0u32; 32];
    names(entries).any(|name| {
        let (first, last) = match *name.raw() {
            _ if name.is_long() => return true,
            [first, .., last] => (first, last),
            [only] => (only, 0),
            [] => (0, 0),
        };
        let (row, bit) = (&mut seen[usize::from(first % 32)], 1 << (last % 32));
        std::mem::replace(row, *row | bit) & bit != 0
    })
}

/// Moves the values of each repeated property to its first place, and lists the first few repeats.
#[cold]
fn merge_repeats<'a>(entries: &mut [Entry<'a>], repeats: &mut Vec<Ident<'a>>) {
    let mut ranks = HashMap::new();
    let mut has_repeats = false;
    for name in names(entries) {
        let known = ranks.len();
        if *ranks.entry(name).or_insert(known) < known {
            has_repeats = true;
            repeats.extend((repeats.len() <= MAX_REPAIRS).then_some(name));
        }
    }
    if has_repeats {
        entries.sort_by_cached_key(|entry| ranks[&entry.name]);
    }
}

#[inline(always)]
fn index(len: usize) -> Result<u32, ErrorKind> {
    u32::try_from(len)
        .ok()
        .filter(|&index| index < u32::MAX)
        .ok_or(ErrorKind::TreeTooLarge)
}

/// An error about events, which do not know where they came from.
pub(super) fn placeless(kind: ErrorKind, found: impl Into<String>) -> Error {
    Error::new(
        Repair {
            kind,
            game: 1,
            start: Position::START,
            len: 0,
        },
        found,
    )
}

impl fmt::Debug for TreeBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeBuilder")
            .field("nodes", &self.links.len())
            .finish_non_exhaustive()
    }
}
