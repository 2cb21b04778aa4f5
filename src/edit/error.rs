//! Why an edit was refused.

use std::fmt;

/// Why a [`Document`](crate::Document) refused an edit, or to be saved. It is then as it was.
///
/// ```
/// let mut game = kifu::Document::new();
/// let error = game.remove_node(game.root()).unwrap_err();
/// assert_eq!(error.kind(), kifu::EditErrorKind::Root);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError {
    kind: EditErrorKind,
    /// What was found, ready to print; or empty.
    found: String,
}

/// The kinds of [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// The id is of a node that was removed, or of another document.
    NoSuchNode,
    /// The root was to be removed, moved or given a sibling.
    Root,
    /// A node was to be moved under itself.
    Cycle,
    /// A new property's name is not all capitals.
    InvalidName,
    /// `CA` was set to a charset that is unknown, or that cannot hold the game's text.
    Charset,
    /// The document would take more than 4 GiB.
    TooLarge,
    /// A reader that recovers would not find this game in the saved bytes, because a variation
    /// starts as only a game may.
    NotOneGame,
}

impl EditError {
    #[cold]
    pub(super) fn new(kind: EditErrorKind, found: impl Into<String>) -> Self {
        let found = found.into();
        Self { kind, found }
    }

    /// What is wrong.
    pub fn kind(&self) -> EditErrorKind {
        self.kind
    }
}

impl From<EditErrorKind> for EditError {
    fn from(kind: EditErrorKind) -> Self {
        Self::new(kind, "")
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, advice) = match self.kind {
            EditErrorKind::NoSuchNode => ("the node was removed, or is of another document", ""),
            EditErrorKind::Root => ("the root cannot be removed, moved or given a sibling", ""),
            EditErrorKind::Cycle => ("a node cannot be moved under itself", ""),
            EditErrorKind::InvalidName => ("a property's name must be capitals, such as `PB`", ""),
            EditErrorKind::Charset => ("the game cannot be put into that charset", "use UTF-8"),
            EditErrorKind::TooLarge => ("a document cannot hold more than 4 GiB", ""),
            EditErrorKind::NotOneGame => (
                "the edited game would not read back as one game",
                "keep root properties in the root, and game information in one node of each path",
            ),
        };
        f.write_str(problem)?;
        [(": ", self.found.as_str()), ("; ", advice)]
            .into_iter()
            .filter(|(_, part)| !part.is_empty())
            .try_for_each(|(separator, part)| write!(f, "{separator}{part}"))
    }
}

impl std::error::Error for EditError {}
