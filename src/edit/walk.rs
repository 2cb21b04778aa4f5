//! A document's nodes and events, in order.

use super::Document;
use super::error::EditError;
use super::node::NodeRef;
use super::store::{NodeId, ROOT, Step};
use crate::value::equal::same_events;
use crate::value::event::Event;

impl Document {
    /// The node with this id, to read it and to go on from it.
    ///
    /// # Errors
    ///
    /// [`NoSuchNode`](crate::EditErrorKind::NoSuchNode) if it was removed, or is of another
    /// document.
    #[inline]
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>, EditError> {
        self.index(id).map(|index| NodeRef::new(self, index))
    }

    /// Every node in file order, which puts each after its parent.
    pub fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        let indexes = self.store.subtree(ROOT);
        indexes.map(|index| NodeRef::new(self, index))
    }

    /// The root, its first child, that one's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeRef<'_>> {
        std::iter::successors(Some(NodeRef::new(self, ROOT)), NodeRef::first_child)
    }

    /// The game as events, with parentheses where it would be saved with them.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.events_with(|index| self.store.starts_variation(index))
    }

    fn events_with(&self, has_parens: impl Fn(u32) -> bool) -> impl Iterator<Item = Event<'_>> {
        self.store.walk(ROOT).flat_map(move |step| {
            let (paren, node) = match step {
                Step::Enter(index) => (Event::StartVariation, Some(NodeRef::new(self, index))),
                Step::Leave(_) => (Event::EndVariation, None),
            };
            let own = node.map(|node| [Event::Node].into_iter().chain(node.events()));
            let paren = has_parens(step.index()).then_some(paren);
            paren.into_iter().chain(own.into_iter().flatten())
        })
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        // With parentheses around every node, those that a file happens to have do not count.
        same_events(self.events_with(|_| true), other.events_with(|_| true))
    }
}

impl Eq for Document {}
