//! A game as a tree, in an arena.
//!
//! A tree is two flat arrays, linked by index: its nodes in file order, and their values. So
//! nothing about it recurses, and dropping it costs nothing.

pub(crate) mod build;
mod events;
mod flat;
mod link;
mod merge;
pub(crate) mod node;
pub(crate) mod parse;

use std::fmt;

use bumpalo::Bump;
use flat::{FlatTree, ROOT};
use node::Node;

use crate::error::Repair;
use crate::value::equal::same_events;
use crate::value::event::Event;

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

/// One game's nodes. It borrows the input and an [`Arena`], and is cheap to copy.
///
/// Trees are equal when they have the same shape, and the same properties in the same order with
/// the same [text](crate::Value::text). In a composed property such as `LB`, each half counts.
#[derive(Clone, Copy)]
pub struct Tree<'a>(&'a FlatTree<'a>);

impl<'a> Tree<'a> {
    /// The first node.
    pub fn root(&self) -> Node<'a> {
        Node::new(self.0, ROOT)
    }

    /// The node with this [index](Node::index).
    pub fn node(&self, index: usize) -> Option<Node<'a>> {
        (index < self.0.links.len()).then(|| Node::new(self.0, index as u32))
    }

    /// Every node in file order, which puts each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator + use<'a> {
        let tree = self.0;
        (0..tree.links.len() as u32).map(move |index| Node::new(tree, index))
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
        self.0.repairs.iter().copied()
    }
}

impl PartialEq for Tree<'_> {
    fn eq(&self, other: &Self) -> bool {
        same_events(self.events(), other.events())
    }
}

impl Eq for Tree<'_> {}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.nodes()).finish()
    }
}
