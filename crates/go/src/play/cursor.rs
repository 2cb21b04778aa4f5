//! Walks a game in any direction.

use std::iter::successors;

use super::goban::Goban;
use super::nodes::Nodes;
use super::nodes::sealed::Link;
use super::path::Path;
use crate::board::Board;
use crate::error::Error;
use crate::property::markup::Markup;
use crate::replay::step::Step;

/// A place in a tree or a document, with the board and the markup there.
///
/// Moves are executed as in a [`Replay`](crate::Replay), even illegal ones. A step costs what its
/// nodes change, at any depth. Each method that goes somewhere tells whether there was such a node,
/// and stays where it is if not.
///
/// ```
/// let document = kifu::Document::parse(b"(;SZ[3];B[ba](;W[aa]C[Rash];B[ab])(;W[bb]))")?;
/// let mut cursor = kifu_go::Cursor::new(&document)?;
/// while cursor.forward() {}
/// assert_eq!(cursor.board().to_string(), ".X./X../...");
///
/// cursor.back();
/// assert_eq!(cursor.node().get("C").unwrap().text(), "Rash");
/// cursor.next_variation();
/// assert_eq!(cursor.board().to_string(), ".X./.O./...");
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor<N: Nodes> {
    pub(super) nodes: N,
    pub(super) path: Path<N::Id>,
}

impl<N: Nodes> Cursor<N> {
    /// A cursor at the root.
    ///
    /// # Errors
    ///
    /// The game is not Go, or has an impossible size. [`Error::into_document`] gives a document back.
    pub fn new(nodes: N) -> Result<Cursor<N>, Error> {
        match Path::new(&nodes) {
            Ok(path) => Ok(Cursor { nodes, path }),
            Err(error) => Err(error.with_document(nodes.into_document())),
        }
    }

    /// The tree or the document.
    pub fn get_ref(&self) -> &N {
        &self.nodes
    }

    /// Gives the tree or the document back.
    pub fn into_inner(self) -> N {
        self.nodes
    }

    /// The current node.
    pub fn node(&self) -> N::Node<'_> {
        let node = self.nodes.find(self.id());
        node.expect("after an edit, a cursor goes to a node that is left")
    }

    /// What [`go_to`](Self::go_to) takes to come back here.
    pub fn id(&self) -> N::Id {
        self.path.id()
    }

    /// The number of nodes above this one.
    pub fn depth(&self) -> usize {
        self.path.depth()
    }

    /// The position after this node's setup and move.
    pub fn board(&self) -> &Board {
        self.goban().board()
    }

    /// The position after this node's setup and any handicap that its move implies.
    pub(crate) fn board_before_move(&mut self) -> Board {
        self.path.board_before_move(&self.nodes)
    }

    /// The board with its turn, captures, ko and legal moves, by the rules that `RU` names. Clone it
    /// to try moves out.
    pub fn goban(&self) -> &Goban {
        &self.path.goban
    }

    /// This node's move and what came of it, if it has one.
    pub fn step(&self) -> Option<Step> {
        self.path.step()
    }

    /// Reads this node's markup, and the `DD` and `VW` that it inherits.
    pub fn markup(&self) -> Markup {
        self.path.markup(&self.nodes)
    }

    /// Goes to the first child.
    pub fn forward(&mut self) -> bool {
        self.follow(Link::FirstChild)
    }

    /// Goes to the parent.
    pub fn back(&mut self) -> bool {
        self.follow(Link::Parent)
    }

    /// Goes to the parent's next child.
    pub fn next_variation(&mut self) -> bool {
        self.follow(Link::NextSibling)
    }

    /// Goes to the parent's child before this one.
    pub fn previous_variation(&mut self) -> bool {
        self.follow(Link::PreviousSibling)
    }

    /// Goes to the next node in file order. From the root, this comes to every node once.
    pub fn next_node(&mut self) -> bool {
        let linked = |id, link| self.nodes.linked(id, link);
        let next = linked(self.id(), Link::FirstChild).or_else(|| {
            successors(Some(self.id()), |&id| linked(id, Link::Parent))
                .find_map(|id| linked(id, Link::NextSibling))
        });
        next.is_some_and(|id| self.go_to(id))
    }

    /// Goes to any node, by way of the nearest one that is above both.
    pub fn go_to(&mut self, id: N::Id) -> bool {
        let exists = self.nodes.find(id).is_some();
        if exists {
            self.path.go_to(&self.nodes, id);
        }
        exists
    }

    fn follow(&mut self, link: Link) -> bool {
        let linked = self.nodes.linked(self.id(), link);
        linked.is_some_and(|id| self.go_to(id))
    }
}

impl<Id> Path<Id> {
    /// Takes a cursor away from its game.
    pub fn of(cursor: Cursor<impl Nodes<Id = Id>>) -> Path<Id> {
        cursor.path
    }

    /// The nodes must be those that the path came from, or has [read again](Self::read_again).
    pub fn into_cursor<N: Nodes<Id = Id>>(self, nodes: N) -> Cursor<N> {
        Cursor { nodes, path: self }
    }
}
