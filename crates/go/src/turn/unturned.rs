//! The values that a turn could not take along.

use std::fmt;

use kifu::{NodeId, Value};

use crate::text::pad;

/// The most characters of a value that a message shows.
const LONGEST: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Unreadable,
    OffBoard,
    PartlyOffBoard,
    Analysis,
}

/// A property in which an engine's analysis names points, in a form of its own.
#[derive(Clone, Copy)]
pub(super) struct Analysis {
    pub(super) name: &'static str,
    /// A value names points only if it has one of these words, or if there are none.
    words: &'static [&'static str],
}

impl Analysis {
    /// Sabaki's, Ogatak's and q5Go's properties hold only numbers, which a turn leaves right.
    pub(super) fn of(name: &[u8]) -> Option<Analysis> {
        const ALL: [(&str, &[&str]); 6] = [
            // Lizzie and LizzieYzy, which may run a second engine.
            ("LZ", &[]),
            ("LZOP", &[]),
            ("LZ2", &[]),
            ("LZOP2", &[]),
            // KaTrain.
            ("KT", &[]),
            // CGOS, where many engines give only a win rate.
            ("CC", &["move", "pv", "ownership"]),
        ];
        let (name, words) = ALL.into_iter().find(|known| known.0.as_bytes() == name)?;
        Some(Analysis { name, words })
    }

    pub(super) fn has_points(self, value: Value<'_>) -> bool {
        let text = value.text();
        let is_named = self.words.is_empty() || self.words.iter().any(|word| text.contains(word));
        is_named && !text.trim().is_empty()
    }
}

/// A value that could not be turned with its game: it is unreadable, off the board, or an engine's
/// analysis. It displays as a message that is safe to print.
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
            Cause::Analysis => {
                "is an engine's analysis; here and in later nodes, its points were not turned"
            }
        };
        pad(f, format_args!("`{}[{}]` {what}", self.name, self.shown))
    }
}
