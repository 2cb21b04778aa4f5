//! From a game, or from the caller's events, to a tree.

use std::fmt;

use bumpalo::collections::Vec as ArenaVec;
use smallvec::SmallVec;

use super::flat::{Entry, FlatTree, Links, MAX_LEN, Text, entries_of};
use super::link::{Linker, Repeats};
use super::merge::merge_repeats;
use super::{Arena, Tree};
use crate::charset::Charset;
use crate::error::kind::ErrorKind;
use crate::error::{self, Error};
use crate::lex::shortcut::Shortcut;
use crate::read::game::{Game, MAX_REPAIRS};
use crate::value::event::{Event, Ident};
use crate::value::order::Order;

impl<'a> Game<'a> {
    /// Builds the game's tree in `arena`. Its values borrow from the input.
    ///
    /// # Errors
    ///
    /// When strict, a fault of grammar or a property that is repeated in a node. When
    /// recovering, the values of such a property are merged, and [`Tree::repairs`] says so.
    ///
    /// [`ErrorKind::TreeTooLarge`] if there is no memory for it: 12 bytes a node and 12 a value.
    pub fn tree(&self, arena: &'a Arena) -> Result<Tree<'a>, Error> {
        let (nodes, values) = match self.counts() {
            Some(counts) => counts,
            None => self.events().try_fold((0, 0), |counts, event| {
                event.map(|event| count(counts, &event))
            })?,
        };
        let arrays = Arrays::new(arena, nodes, values).filter(|_| self.bytes().len() < MAX_LEN);
        let mut arrays = arrays.ok_or_else(|| self.fail((ErrorKind::TreeTooLarge, 0..0)))?;
        let mut repeats = Repeats::new();
        match self.shortcut() {
            // Looking for runs pays only in a game of many nodes, most of which are a move alone.
            Some(events) if nodes >= 64 && values <= nodes + nodes / 2 => {
                link_runs(events, self.bytes(), &mut arrays, &mut repeats);
            }
            Some(events) => link_game(events, self.bytes(), &mut arrays, &mut repeats),
            None => link_game(
                self.events().flatten(),
                self.bytes(),
                &mut arrays,
                &mut repeats,
            ),
        }

        let (mut flat, merged) = arrays.finish(Text::Game(self.bytes(), self.coding()), &repeats);
        let fault = |name: &Ident<'_>| {
            let start = offset_in(self.bytes(), name.raw());
            (ErrorKind::RepeatedProperty, start..start + name.raw().len())
        };
        if let Some(first) = merged.first() {
            if !self.recovers() {
                return Err(self.fail(fault(first)));
            }
            flat.repairs = arena
                .0
                .alloc_slice_copy(&self.locate(merged.iter().map(fault).collect()));
        }
        Ok(Tree(arena.0.alloc(flat)))
    }
}

/// Adds an event to the numbers of nodes and of values.
fn count((nodes, values): (usize, usize), event: &Event<'_>) -> (usize, usize) {
    match event {
        Event::Node => (nodes + 1, values),
        Event::Value(_) => (nodes, values + 1),
        _ => (nodes, values),
    }
}

/// Where `part`, which borrows from `whole`, starts in it.
#[inline(always)]
fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A function of its own, so that the loop has all the registers.
#[inline(never)]
fn link_game<'a>(
    events: impl Iterator<Item = Event<'a>>,
    game: &[u8],
    arrays: &mut Arrays<'_>,
    repeats: &mut Repeats,
) {
    let mut linker = Linker::new(arrays.links, arrays.entries, repeats);
    events.fold(
        (),
        #[inline(always)]
        |(), event| linker.add(event, |part| offset_in(game, part)),
    );
}

/// As [`link_game`], but it links each long run of moves in one step.
#[inline(never)]
fn link_runs(events: Shortcut<'_>, game: &[u8], arrays: &mut Arrays<'_>, repeats: &mut Repeats) {
    events.fold_with(
        &mut Linker::new(arrays.links, arrays.entries, repeats),
        #[inline(always)]
        |linker, event| {
            linker.add(event, |part| offset_in(game, part));
            linker
        },
        #[inline(always)]
        |linker, text| {
            let len = linker.add_run(text, offset_in(game, text));
            (linker, len)
        },
    );
}

/// A tree's arrays, while they are filled.
struct Arrays<'a> {
    links: &'a mut [Links],
    entries: &'a mut [Entry],
}

impl<'a> Arrays<'a> {
    #[inline]
    fn new(arena: &'a Arena, nodes: usize, values: usize) -> Option<Self> {
        Some(Self {
            links: arena.0.try_alloc_slice_fill_default(nodes).ok()?,
            entries: arena.0.try_alloc_slice_fill_default(values).ok()?,
        })
    }

    /// Merges repeated properties, and gives the first few of them.
    #[inline]
    fn finish(self, text: Text<'a>, repeats: &Repeats) -> (FlatTree<'a>, SmallVec<[Ident<'a>; 4]>) {
        let Self { links, entries } = self;
        let mut merged = SmallVec::new();
        for &node in &repeats.suspects {
            let own = entries_of(links, node as usize, entries.len());
            merge_repeats(&mut entries[own], text, |entry| {
                merged.extend((merged.len() <= MAX_REPAIRS).then(|| text.name(entry)));
            });
        }
        let flat = FlatTree {
            links,
            entries,
            text,
            repairs: &[],
        };
        (flat, merged)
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
    arena: &'a Arena,
    events: ArenaVec<'a, Event<'a>>,
    order: Order,
}

impl<'a> TreeBuilder<'a> {
    /// Starts a tree in `arena`.
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            arena,
            events: ArenaVec::new_in(&arena.0),
            order: Order::BETWEEN_GAMES,
        }
    }

    /// Adds the next event.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MisplacedEvent`] for one that the grammar does not allow here, which is then
    /// left out. Events carry no position, so the builder's errors all point at the start.
    pub fn push(&mut self, event: Event<'a>) -> Result<(), Error> {
        if self.events.len() >= MAX_LEN || self.events.try_reserve(1).is_err() {
            return Err(Error::placeless(ErrorKind::TreeTooLarge, ""));
        }
        let order = self.order.then(&event).filter(|_| !self.is_complete());
        self.order = order.ok_or_else(|| {
            Error::placeless(
                ErrorKind::MisplacedEvent,
                format!("{event:?} cannot come here"),
            )
        })?;
        self.events.push(event);
        Ok(())
    }

    /// Gives the tree.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MisplacedEvent`] if the game has not ended, and
    /// [`ErrorKind::RepeatedProperty`] if a node had a property twice.
    pub fn finish(self) -> Result<Tree<'a>, Error> {
        if !self.is_complete() {
            return Err(Error::placeless(
                ErrorKind::MisplacedEvent,
                "an EndVariation is missing",
            ));
        }
        let events = self.events.into_bump_slice();
        let (nodes, values) = events.iter().fold((0, 0), count);
        let arrays = Arrays::new(self.arena, nodes, values);
        let arrays = arrays.ok_or_else(|| Error::placeless(ErrorKind::TreeTooLarge, ""))?;
        let mut repeats = Repeats::new();
        let mut linker = Linker::new(arrays.links, arrays.entries, &mut repeats);
        for (index, &event) in events.iter().enumerate() {
            linker.add(event, |_| index);
        }
        let (flat, merged) = arrays.finish(Text::Events(events), &repeats);
        match merged.first() {
            Some(name) => Err(Error::placeless(
                ErrorKind::RepeatedProperty,
                error::quote(name.raw(), Charset::UTF_8),
            )),
            None => Ok(Tree(self.arena.0.alloc(flat))),
        }
    }

    fn is_complete(&self) -> bool {
        self.order.depth == 0 && !self.events.is_empty()
    }
}

impl fmt::Debug for TreeBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeBuilder").finish_non_exhaustive()
    }
}
