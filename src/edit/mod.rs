//! A game that can be changed, and saved with every other byte as it was.
//!
//! A document keeps the game's own text, and for each node the span of that text which is the
//! node's. An edit writes a new text for one node, or changes links. Saving joins the spans.

mod charset;
mod encode;
pub(crate) mod error;
mod join;
pub(crate) mod layout;
mod load;
pub(crate) mod node;
mod properties;
mod repair;
mod room;
pub(crate) mod save;
#[cfg(feature = "serde")]
mod serde;
mod shape;
mod splice;
mod tokens;

use std::fmt;

use error::{EditError, EditErrorKind};
use layout::{Layout, NodeId, ROOT, Step};
use node::NodeRef;

use crate::charset::Charset;
use crate::charset::choose::Choice;
use crate::value::equal::same_events;
use crate::value::event::Event;

/// One game, owned, to read in any direction and to change.
///
/// Saving changes only the bytes of what changed. White space, line ends, escapes, old-style names
/// and the charset all stay.
///
/// ```
/// let mut game = kifu::Document::parse("(;PB [Anne]\r\n;B[pd]\r\n;W[dp])\r\n")?;
/// game.set(game.root(), "PB", "Ann [5k]")?;
///
/// let first_move = game.main_line().nth(1).unwrap().id();
/// let variation = game.add_child(first_move)?;
/// game.set(variation, "W", "dd")?;
///
/// assert_eq!(game.save()?, b"(;PB [Ann [5k\\]]\r\n;B[pd]\r\n(;W[dp])\r\n(;W[dd]))\r\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A change of properties costs as much as that node is long, but adding a node, or one more value
/// to a list, costs the same in any game. Nothing recurses. An edit that fails changes nothing.
///
/// Documents are equal when they have the same shape, and the same properties in the same order
/// with the same text. In a composed property such as `LB`, each half counts.
#[derive(Clone)]
pub struct Document {
    layout: Layout,
    /// What stands before the game's `(` and after its `)`.
    before: Vec<u8>,
    after: Vec<u8>,
    choice: Choice,
    /// The game's line end, which is LF if it has none.
    line_end: &'static [u8],
    /// Whether a line ends anywhere between the game's values.
    has_lines: bool,
    /// Whether the game was read with names that only recovery accepts, such as `b`.
    has_odd_names: bool,
    /// Whether text outside ASCII has been written, or the charset has been set.
    has_new_text: bool,
    /// How many changes have been made. Repairing the game counts as one.
    revision: u64,
}

impl Document {
    /// A game of one node with no properties: `(;)`.
    pub fn new() -> Self {
        Self::empty()
    }

    /// The first node, which cannot be moved or removed.
    #[inline]
    pub fn root(&self) -> NodeId {
        self.layout.id(ROOT)
    }

    /// The node with this id, to read it and to go on from it.
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NoSuchNode`] if it was removed, or is of another document.
    #[inline]
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>, EditError> {
        self.index(id).map(|index| NodeRef::new(self, index))
    }

    /// Every node in file order, which puts each after its parent.
    pub fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        let indexes = self.layout.subtree(ROOT);
        indexes.map(|index| NodeRef::new(self, index))
    }

    /// The root, its first child, that one's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeRef<'_>> {
        std::iter::successors(Some(NodeRef::new(self, ROOT)), NodeRef::first_child)
    }

    /// The game as events, with parentheses where it would be saved with them.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.events_with(|index| self.layout.starts_variation(index))
    }

    /// The charset of the game's bytes. A game that is all ASCII counts as UTF-8 until other text
    /// is written, which goes by its `CA`.
    pub fn charset(&self) -> Charset {
        self.choice.coding.charset
    }

    /// A number that grows with every change, so that an editor can tell whether there is any to
    /// save. It starts at 0, or at 1 for a game that was repaired.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn index(&self, id: NodeId) -> Result<u32, EditError> {
        let index = self.layout.index(id);
        index.ok_or_else(|| EditErrorKind::NoSuchNode.into())
    }

    fn events_with(&self, has_parens: impl Fn(u32) -> bool) -> impl Iterator<Item = Event<'_>> {
        self.layout.walk(ROOT).flat_map(move |step| {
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

impl Default for Document {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        // With parentheses around every node, those that a file happens to have do not count.
        same_events(self.events_with(|_| true), other.events_with(|_| true))
    }
}

impl Eq for Document {}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game_bytes();
        let text = self.charset().decode(&game);
        f.debug_tuple("Document").field(&text).finish()
    }
}
