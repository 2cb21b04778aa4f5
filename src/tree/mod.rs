//! A game as a tree, in an arena.
//!
//! A tree is two flat arrays, linked by index: its nodes in file order, and their values. So
//! nothing about it recurses, and dropping it costs nothing.

mod build;
mod events;
mod link;
mod node;

use std::fmt;

pub use build::TreeBuilder;
use bumpalo::Bump;
pub use node::{Node, Property};

use crate::error::kind::ErrorKind;
use crate::error::{Error, Repair};
use crate::read::options::Options;
use crate::value::Value;
use crate::value::event::{Event, Ident};

/// The memory that trees live in.
///
/// [`reset`](Self::reset) it between games, and building allocates nothing once it has grown to
/// the largest game.
///
/// ```
/// let mut arena = kifu::Arena::new();
/// let mut nodes = 0;
/// for game in kifu::games(b"(;B[pd];W[dp]) (;B[dd])") {
///     arena.reset();
///     nodes += game?.tree(&arena)?.nodes().len();
/// }
/// assert_eq!(nodes, 3);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Arena(Bump);

impl Arena {
    /// An arena that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Frees every tree at once, and keeps the memory for the next.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}

/// Reads one game, from text or bytes, strictly.
///
/// ```
/// let arena = kifu::Arena::new();
/// let tree = kifu::parse("(;PB[Ann];B[pd](;W[dp])(;W[dd]))", &arena)?;
///
/// assert_eq!(tree.root().get("PB").unwrap().value().text(), "Ann");
/// assert_eq!(tree.main_line().count(), 3);
/// # Ok::<(), kifu::Error>(())
/// ```
///
/// # Errors
///
/// Any fault in the game. A second game is [`ErrorKind::ExtraGame`], so that none is lost
/// unnoticed: read a collection with [`games`](crate::games).
pub fn parse<'a>(
    input: &'a (impl AsRef<[u8]> + ?Sized),
    arena: &'a Arena,
) -> Result<Tree<'a>, Error> {
    Options::new().parse(input, arena)
}

impl Options {
    /// Like [`parse`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`parse`]. An empty input is an error even when recovering.
    pub fn parse<'a>(
        self,
        input: &'a (impl AsRef<[u8]> + ?Sized),
        arena: &'a Arena,
    ) -> Result<Tree<'a>, Error> {
        let mut games = self.games(input.as_ref());
        let Some(game) = games.next().transpose()? else {
            return Err(build::placeless(ErrorKind::TreeMissing, ""));
        };
        let tree = game.tree(arena)?;
        match games.next().transpose()? {
            Some(extra) => Err(extra.fail((ErrorKind::ExtraGame, 0..0))),
            None => Ok(tree),
        }
    }
}

/// Stands for "no node" in a link. The root is nobody's sibling, and needs no parent.
const ROOT: u32 = 0;

#[derive(Clone, Copy)]
struct Links {
    parent: u32,
    next_sibling: u32,
    /// A node's entries run up to the next node's first.
    first_entry: u32,
}

/// One value. A property is a run of entries with the same name.
#[derive(Clone, Copy)]
struct Entry<'a> {
    name: &'a [u8],
    value: Value<'a>,
}

impl<'a> Entry<'a> {
    #[inline]
    fn name(&self) -> Ident<'a> {
        Ident::lenient(self.name)
    }
}

/// One game's nodes. It borrows the input and an [`Arena`], and is cheap to copy.
///
/// Trees are equal when they have the same shape, and the same properties in the same order with
/// the same [text](Value::text).
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    /// Never empty. A node's first child, if it has one, is the next node.
    links: &'a [Links],
    entries: &'a [Entry<'a>],
    repairs: &'a [Repair],
}

impl<'a> Tree<'a> {
    /// The first node.
    pub fn root(&self) -> Node<'a> {
        Node::new(self, ROOT)
    }

    /// The node with this [index](Node::index).
    pub fn node(&self, index: usize) -> Option<Node<'a>> {
        (index < self.links.len()).then(|| Node::new(self, index as u32))
    }

    /// Every node in file order, which puts each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator + use<'a> {
        let tree = *self;
        (0..tree.links.len() as u32).map(move |index| Node::new(&tree, index))
    }

    /// The root, its first child, that one's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        std::iter::successors(Some(self.root()), Node::first_child)
    }

    /// The tree as events, with parentheses only around the game and where it branches.
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        events::Events::new(self.root())
    }

    /// The repeated properties that were merged, when recovering. They are capped as
    /// [`Game::repairs`](crate::Game::repairs) are, which has all the other repairs.
    pub fn repairs(&self) -> impl Iterator<Item = Repair> + use<'a> {
        self.repairs.iter().copied()
    }
}

impl PartialEq for Tree<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.events().eq(other.events())
    }
}

impl Eq for Tree<'_> {}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.nodes()).finish()
    }
}
