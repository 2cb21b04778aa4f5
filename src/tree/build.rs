//! From a game, or from the caller's events, to a tree.

use std::fmt;

use super::link::{Linker, MAX_LEN};
use super::{Arena, Tree};
use crate::charset::Charset;
use crate::error::kind::ErrorKind;
use crate::error::position::Position;
use crate::error::{self, Error, Repair};
use crate::lex::shortcut::Shortcut;
use crate::read::game::Game;
use crate::value::event::{Event, Ident};
use crate::value::order::Order;

impl<'a> Game<'a> {
    /// Builds the game's tree in `arena`. Its values borrow from the input.
    ///
    /// # Errors
    ///
    /// When strict, a fault of grammar or a property that is repeated in a node. When
    /// recovering, the values of such a property are merged, and [`Tree::repairs`] says so.
    pub fn tree(&self, arena: &'a Arena) -> Result<Tree<'a>, Error> {
        if self.bytes().len() >= MAX_LEN {
            return Err(self.fail((ErrorKind::TreeTooLarge, 0..0)));
        }
        // Text can hold any number of `[`, so the count is only trusted so far.
        let values = memchr::memchr_iter(b'[', self.bytes()).count().min(1 << 20);
        let mut linker = Linker::new(arena, values);
        match self.shortcut() {
            Some(events) => link_all(events, &mut linker),
            None => self
                .events()
                .try_for_each(|event| event.map(|event| linker.add(event)))?,
        }
        linker.end_node();

        // A name borrows from the game, so its address gives its offset.
        let fault = |name: &Ident<'_>| {
            let start = name.raw().as_ptr().addr() - self.bytes().as_ptr().addr();
            (ErrorKind::RepeatedProperty, start..start + name.raw().len())
        };
        let repairs = match &linker.repeats[..] {
            [] => &[][..],
            [first, ..] if !self.recovers() => return Err(self.fail(fault(first))),
            repeats => arena
                .0
                .alloc_slice_copy(&self.locate(repeats.iter().map(fault).collect())),
        };
        Ok(linker.into_tree(repairs))
    }
}

/// A function of its own, so that the loop has all the registers.
#[inline(never)]
fn link_all<'a>(events: Shortcut<'a>, linker: &mut Linker<'a>) {
    events.fold(
        (),
        #[inline(always)]
        |(), event| linker.add(event),
    );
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
    linker: Linker<'a>,
    order: Order,
}

impl<'a> TreeBuilder<'a> {
    /// Starts a tree in `arena`.
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            linker: Linker::new(arena, 0),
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
        if self.linker.len() >= MAX_LEN {
            return Err(placeless(ErrorKind::TreeTooLarge, ""));
        }
        let order = self.order.then(&event).filter(|_| !self.is_complete());
        self.order = order.ok_or_else(|| {
            placeless(
                ErrorKind::MisplacedEvent,
                format!("{event:?} cannot come here"),
            )
        })?;
        self.linker.add(event);
        Ok(())
    }

    /// Gives the tree.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MisplacedEvent`] if the game has not ended, and
    /// [`ErrorKind::RepeatedProperty`] if a node had a property twice.
    pub fn finish(mut self) -> Result<Tree<'a>, Error> {
        if !self.is_complete() {
            return Err(placeless(
                ErrorKind::MisplacedEvent,
                "an EndVariation is missing",
            ));
        }
        self.linker.end_node();
        match self.linker.repeats.first() {
            Some(name) => Err(placeless(
                ErrorKind::RepeatedProperty,
                error::quote(name.raw(), Charset::UTF_8),
            )),
            None => Ok(self.linker.into_tree(&[])),
        }
    }

    fn is_complete(&self) -> bool {
        self.order.depth == 0 && self.linker.len() > 0
    }
}

/// An error about events, which do not know where they came from.
pub(super) fn placeless(kind: ErrorKind, found: impl Into<String>) -> Error {
    Error::new(Repair::new(kind, 1, Position::START, 0), found)
}

impl fmt::Debug for TreeBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeBuilder").finish_non_exhaustive()
    }
}
