//! What a cursor can walk.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::Hash;
use std::iter::successors;

use kifu::{Color, Document, Ident, NodeId, NodeRef, Value};

use crate::board::handicap::ThirdStone;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::info::header::Header;
use crate::property::action::{NonMove, WrittenMove};
use crate::property::effect::{Effect, displaces, mover};
use crate::replay::referee::handicap;

/// A game whose nodes a [`Cursor`](crate::Cursor) can walk: a [`Document`], a reference to one, or
/// with the default feature `tree` a `kifu::Tree`. No other type can implement it.
pub trait Nodes: Links<<Self as Nodes>::Id> {
    /// What names a node: a [`NodeId`], or in a tree its index.
    type Id: Copy + Eq + Hash + Debug;
    /// A node, with its properties.
    type Node<'n>
    where
        Self: 'n;

    /// The node with this id, if there is one.
    fn find(&self, id: Self::Id) -> Option<Self::Node<'_>>;
}

pub(crate) mod sealed {
    use kifu::{Document, Ident, Value};

    pub trait Links<Id> {
        fn root_id(&self) -> Id;
        fn linked(&self, id: Id, link: Link) -> Option<Id>;
        fn values_of(&self, id: Id) -> impl Iterator<Item = (Ident<'_>, Value<'_>)>;

        /// The document, if this owns one.
        fn into_document(self) -> Option<Document>
        where
            Self: Sized;
    }

    pub trait IsDocument: Sized {
        fn into_owned(self) -> Option<Document> {
            None
        }
    }

    #[derive(Clone, Copy, Debug)]
    pub enum Link {
        Parent,
        FirstChild,
        NextSibling,
        PreviousSibling,
    }
}

use sealed::{IsDocument, Link, Links};

impl IsDocument for Document {
    fn into_owned(self) -> Option<Document> {
        Some(self)
    }
}
impl IsDocument for &Document {}
impl IsDocument for &mut Document {}

impl<D: IsDocument + Borrow<Document>> Nodes for D {
    type Id = NodeId;
    type Node<'n>
        = NodeRef<'n>
    where
        D: 'n;

    fn find(&self, id: NodeId) -> Option<NodeRef<'_>> {
        self.borrow().node(id).ok()
    }
}

impl<D: IsDocument + Borrow<Document>> Links<NodeId> for D {
    fn into_document(self) -> Option<Document> {
        self.into_owned()
    }

    fn root_id(&self) -> NodeId {
        self.borrow().root()
    }

    fn linked(&self, id: NodeId, link: Link) -> Option<NodeId> {
        let node = self.find(id)?;
        let linked = match link {
            Link::Parent => node.parent(),
            Link::FirstChild => node.first_child(),
            Link::NextSibling => node.next_sibling(),
            Link::PreviousSibling => node.previous_sibling(),
        };
        Some(linked?.id())
    }

    fn values_of(&self, id: NodeId) -> impl Iterator<Item = (Ident<'_>, Value<'_>)> {
        let properties = self.find(id).into_iter().flat_map(|node| node.properties());
        properties.flat_map(|(ident, values)| values.map(move |value| (ident, value)))
    }
}

#[cfg(feature = "tree")]
impl Nodes for kifu::Tree<'_> {
    type Id = usize;
    type Node<'n>
        = kifu::Node<'n>
    where
        Self: 'n;

    fn find(&self, index: usize) -> Option<kifu::Node<'_>> {
        self.node(index)
    }
}

#[cfg(feature = "tree")]
impl Links<usize> for kifu::Tree<'_> {
    fn into_document(self) -> Option<Document> {
        None
    }

    fn root_id(&self) -> usize {
        self.root().index()
    }

    fn linked(&self, index: usize, link: Link) -> Option<usize> {
        let node = self.node(index)?;
        let parent_of = |node: &kifu::Node<'_>| Some(node.parent()?.index());
        let linked = match link {
            Link::Parent => node.parent(),
            Link::FirstChild => node.first_child(),
            Link::NextSibling => node.next_sibling(),
            Link::PreviousSibling if parent_of(&node)? + 1 == index => None,
            // The node before this one in the file is the last below that sibling.
            Link::PreviousSibling => successors(self.node(index - 1), kifu::Node::parent)
                .find(|above| parent_of(above) == parent_of(&node)),
        };
        Some(linked?.index())
    }

    fn values_of(&self, index: usize) -> impl Iterator<Item = (Ident<'_>, Value<'_>)> {
        let properties = self
            .node(index)
            .into_iter()
            .flat_map(|node| node.properties());
        properties.flat_map(|found| found.values().map(move |value| (found.ident(), value)))
    }
}

pub(crate) fn main_line<N: Nodes>(nodes: &N) -> impl Iterator<Item = N::Id> {
    successors(Some(nodes.root_id()), |&id| {
        nodes.linked(id, Link::FirstChild)
    })
}

/// The node's move, if it has one.
pub(crate) fn move_of<N: Nodes>(nodes: &N, id: N::Id) -> Option<WrittenMove<'_>> {
    let moves = nodes
        .values_of(id)
        .filter_map(|(ident, value)| Some((mover(ident)?, value.raw())));
    let is_taken = |color: Color, earlier: Color| displaces(color, Some(earlier));
    moves.reduce(|earlier, later| {
        if is_taken(later.0, earlier.0) {
            later
        } else {
            earlier
        }
    })
}

/// What the node has that comes before its move, in file order.
pub(crate) fn non_moves_of<N: Nodes>(nodes: &N, id: N::Id) -> impl Iterator<Item = NonMove<'_>> {
    let (mut mover, mut played) = (None, None);
    let values = nodes.values_of(id);
    values.filter_map(move |(ident, value)| match Effect::of(ident) {
        Effect::Move(color) if displaces(color, mover) => {
            (mover, played) = (Some(color), Point::from_sgf(value.raw()));
            None
        }
        Effect::Move(color) => {
            NonMove::of_further_move(color, Point::from_sgf(value.raw()), played)
        }
        effect => NonMove::of(effect, value),
    })
}

/// The main line's nodes up to and including the first move's.
pub(crate) fn header_nodes<N: Nodes>(nodes: &N) -> impl Iterator<Item = N::Id> {
    successors(Some(nodes.root_id()), |&id| {
        let child = nodes.linked(id, Link::FirstChild);
        child.filter(|_| move_of(nodes, id).is_none())
    })
}

pub(crate) fn header<N: Nodes>(nodes: &N) -> Header<'_> {
    Header::of_values(header_nodes(nodes).flat_map(|id| nodes.values_of(id)))
}

/// Where the game has the third of three implied handicap stones.
pub(crate) fn third_stone<N: Nodes>(nodes: &N, header: &Header<'_>, size: Size) -> ThirdStone {
    let moves = main_line(nodes).filter_map(|id| move_of(nodes, id));
    handicap::third_stone(header, size, moves)
}
