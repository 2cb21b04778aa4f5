//! A tree as events again.

use super::flat::Entry;
use super::node::Node;
use crate::value::event::Event;

/// Walks the nodes in file order.
pub(super) struct Events<'a> {
    node: Node<'a>,
    /// The node's values that are still to come.
    entries: &'a [Entry],
    next: Next,
}

#[derive(Clone, Copy)]
enum Next {
    Start,
    Node,
    Property,
    Value,
    /// So many `EndVariation`s, and then the following node.
    End(usize),
}

impl<'a> Events<'a> {
    pub(super) fn new(root: Node<'a>) -> Self {
        Self {
            node: root,
            entries: &[],
            next: Next::Start,
        }
    }
}

impl<'a> Iterator for Events<'a> {
    type Item = Event<'a>;

    #[inline]
    fn next(&mut self) -> Option<Event<'a>> {
        loop {
            match (self.next, self.entries) {
                (Next::Start, _) => {
                    self.next = Next::Node;
                    if self.node.starts_variation() {
                        return Some(Event::StartVariation);
                    }
                }
                (Next::Node, _) => {
                    (self.next, self.entries) = (Next::Property, self.node.entries());
                    return Some(Event::Node);
                }
                (Next::Property, [entry, ..]) => {
                    self.next = Next::Value;
                    return Some(Event::Property(self.node.text().name(entry)));
                }
                (Next::Value, [entry, rest @ ..]) => {
                    if rest.first().is_none_or(|next| next.name != entry.name) {
                        self.next = Next::Property;
                    }
                    self.entries = rest;
                    return Some(Event::Value(self.node.text().value(entry)));
                }
                (Next::Property | Next::Value, []) => {
                    self.next = Next::End(self.node.variations_ended());
                }
                (Next::End(0), _) => (self.node, self.next) = (self.node.following()?, Next::Start),
                (Next::End(count), _) => {
                    self.next = Next::End(count - 1);
                    return Some(Event::EndVariation);
                }
            }
        }
    }
}
