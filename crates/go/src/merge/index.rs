//! Finds the node of the merged tree that stands for a node of a game, in constant time.
//!
//! A first child that changes nothing, such as a node with only a comment, is no step: it belongs to
//! its parent's *position*, and the moves after it are found from there. So two records agree on their
//! moves even if only one has such nodes. A later child of that kind is the title of a variation, and
//! keeps its lines to itself.

use std::collections::HashMap;

use kifu::{Document, NodeId, NodeRef};

use super::key::{Key, Orientation};
use crate::cut::trunk::trunk;

/// A node of the merged tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) node: NodeId,
    /// The first node of its position.
    position: NodeId,
}

impl Spot {
    /// The first node of a position.
    pub(super) fn new(node: NodeId) -> Spot {
        let position = node;
        Spot { node, position }
    }
}

/// How a node of a game follows its parent.
#[derive(Debug)]
pub(super) enum Step {
    /// It is part of the start, on which all the games agree.
    InTrunk,
    /// It is a first child that changes nothing.
    Stay(Key),
    Go(Key),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// The nodes that follow each position.
    next: HashMap<(NodeId, Key), NodeId>,
    /// The last node of each position that has more than one.
    lasts: HashMap<NodeId, NodeId>,
}

impl Index {
    pub(super) fn find(&self, tree: &Document, parent: Spot, step: &Step) -> Option<Spot> {
        let within = || {
            let node = tree.node(parent.node).ok()?.first_child()?.id();
            (parent != self.end_of(parent)).then_some(Spot { node, ..parent })
        };
        let after = |key: &Key| {
            let node = self.next.get(&(parent.position, key.clone()))?;
            Some(Spot::new(*node))
        };
        match step {
            Step::InTrunk => within(),
            Step::Stay(key) => within().or_else(|| after(key)),
            Step::Go(key) => after(key),
        }
    }

    /// The last node of a spot's position, which is where new lines start.
    pub(super) fn end_of(&self, spot: Spot) -> Spot {
        let node = *self.lasts.get(&spot.position).unwrap_or(&spot.position);
        Spot { node, ..spot }
    }

    /// Notes a node that [`find`](Self::find) does not know.
    pub(super) fn insert(&mut self, parent: Spot, step: Step, node: NodeId) -> Spot {
        if let Step::Go(key) = step {
            self.next.insert((parent.position, key), node);
            return Spot::new(node);
        }
        self.lasts.insert(parent.position, node);
        Spot { node, ..parent }
    }

    /// How many of a game's moves and setups the tree has, in this orientation.
    pub(super) fn count(
        &self,
        tree: &Document,
        game: &Document,
        orientation: Orientation,
    ) -> usize {
        let (mut walk, mut count) = (Walk::new(game, orientation, Spot::new(tree.root())), 0);
        while let Some((node, parent, step)) = walk.next() {
            let found = self.find(tree, parent, &step);
            match (step, found) {
                (Step::Go(_), None) => {}
                (Step::Go(key), Some(spot)) => {
                    count += usize::from(!matches!(key, Key::Remark(_)));
                    walk.enter(node, spot);
                }
                _ => walk.enter(node, found.unwrap_or(parent)),
            }
        }
        count
    }
}

/// Goes through the nodes after a game's root in file order, each with what its parent was entered with.
pub(super) struct Walk<'a, T> {
    orientation: Orientation,
    unvisited: Vec<(NodeRef<'a>, T)>,
    /// How many of the next nodes are in the trunk.
    trunk_left: usize,
}

impl<'a, T: Copy> Walk<'a, T> {
    pub(super) fn new(game: &'a Document, orientation: Orientation, root: T) -> Self {
        Walk {
            orientation,
            unvisited: Vec::from_iter(game.main_line().nth(1).map(|first| (first, root))),
            trunk_left: trunk(game).count() - 1,
        }
    }

    /// Goes on below the node that came last. Otherwise all that follows from it is passed over.
    pub(super) fn enter(&mut self, node: NodeRef<'a>, with: T) {
        self.unvisited
            .extend(node.first_child().map(|child| (child, with)));
    }
}

impl<'a, T: Copy> Iterator for Walk<'a, T> {
    type Item = (NodeRef<'a>, T, Step);

    fn next(&mut self) -> Option<Self::Item> {
        let (node, parent) = self.unvisited.pop()?;
        self.unvisited
            .extend(node.next_sibling().map(|sibling| (sibling, parent)));
        if let Some(left) = self.trunk_left.checked_sub(1) {
            self.trunk_left = left;
            return Some((node, parent, Step::InTrunk));
        }
        let step = match self.orientation.key(node) {
            key @ Key::Remark(_) if node.previous_sibling().is_none() => Step::Stay(key),
            key => Step::Go(key),
        };
        Some((node, parent, step))
    }
}
