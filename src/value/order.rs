//! Which events can follow which, for events that come from the caller and not from a reader.

use super::event::Event;

/// Follows a sequence of events through the grammar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub(crate) last: Last,
    pub(crate) depth: usize,
}

/// The kind of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Last {
    Start,
    Node,
    Property,
    Value,
    End,
}

impl Order {
    pub(crate) const BETWEEN_GAMES: Self = Self {
        last: Last::End,
        depth: 0,
    };

    /// The state after `event`, or `None` if the grammar does not allow it here.
    #[inline]
    pub(crate) fn then(self, event: &Event<'_>) -> Option<Self> {
        use Last::{End, Node, Property, Start, Value};
        let (last, depth) = match (event, self.last) {
            (Event::StartVariation, Node | Value | End) => (Start, self.depth + 1),
            (Event::Node, Start | Node | Value) => (Node, self.depth),
            (Event::Property(_), Node | Value) => (Property, self.depth),
            (Event::Value(_), Property | Value) => (Value, self.depth),
            (Event::EndVariation, Node | Value | End) => (End, self.depth.checked_sub(1)?),
            _ => return None,
        };
        Some(Self { last, depth })
    }
}
