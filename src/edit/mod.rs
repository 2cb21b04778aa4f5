//! A game that can be changed, and saved with every other byte as it was.
//!
//! A document keeps the game's own text, and for each node the span of that text which is the
//! node's. An edit writes a new text for one node, or changes links. Saving joins the spans.

pub(crate) mod bulk;
pub(crate) mod charset;
pub(crate) mod copy;
mod encode;
pub(crate) mod error;
mod join;
mod load;
pub(crate) mod node;
mod properties;
mod repair;
pub(crate) mod revise;
mod room;
pub(crate) mod save;
#[cfg(feature = "serde")]
mod serde;
pub(crate) mod shape;
mod splice;
pub(crate) mod store;
mod text;
mod tokens;
mod walk;

use error::{EditError, EditErrorKind};
use store::{NodeId, ROOT, Store};

use crate::charset::Charset;
use crate::charset::choose::Choice;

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
    store: Store,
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
        self.store.id(ROOT)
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
        let index = self.store.index(id);
        index.ok_or_else(|| EditErrorKind::NoSuchNode.into())
    }
}

impl Default for Document {
    fn default() -> Self {
        Self::new()
    }
}
