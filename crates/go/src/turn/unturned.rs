//! The values that a turn could not take along.

use std::fmt;

use kifu::{NodeId, Value};

/// The most characters of a value that a message shows.
const LONGEST: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Unreadable,
    OffBoard,
    PartlyOffBoard,
}

/// A value that is unreadable or off the board, and so could not be turned with its game. It
/// displays as a message that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unturned {
    node: NodeId,
    name: &'static str,
    shown: String,
    cause: Cause,
}

impl Unturned {
    pub(super) fn new(node: NodeId, name: &'static str, value: Value<'_>, cause: Cause) -> Self {
        let text = value.simple_text();
        let mut characters = text.chars();
        let start = characters.by_ref().take(LONGEST);
        let mut shown: String = start.flat_map(char::escape_debug).collect();
        shown.extend(characters.next().map(|_| "..."));
        Unturned {
            node,
            name,
            shown,
            cause,
        }
    }

    /// The node that has the value.
    pub fn node(&self) -> NodeId {
        self.node
    }
}

impl fmt::Display for Unturned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.cause {
            Cause::Unreadable => "is unreadable, and was not turned",
            Cause::OffBoard => "is off the board, and stays off it",
            Cause::PartlyOffBoard => "is partly off the board, and only the rest was kept",
        };
        write!(f, "`{}[{}]` {what}", self.name, self.shown)
    }
}
