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
    /// The edit would declare, convert or add to text whose charset is only a
    /// [guess](crate::ErrorKind::GuessedCharset), as it also is under an unknown `CA`.
    /// Read the game with
    /// [`Options::charset`](crate::Options::charset).
    UnsureCharset,
}

impl EditErrorKind {
    /// The code, the problem, and what the user can do about it.
    fn wording(self) -> [&'static str; 3] {
        match self {
            Self::NoSuchNode => [
                "no-such-node",
                "the node was removed, or is of another document",
                "",
            ],
            Self::Root => [
                "root",
                "the root cannot be removed, moved or given a sibling",
                "",
            ],
            Self::Cycle => ["cycle", "a node cannot be moved under itself", ""],
            Self::InvalidName => [
                "invalid-name",
                "a property's name must be capitals, such as `PB`",
                "",
            ],
            Self::Charset => [
                "charset",
                "the game cannot be put into that charset",
                "use UTF-8",
            ],
            Self::TooLarge => ["too-large", "a document cannot hold more than 4 GiB", ""],
            Self::NotOneGame => [
                "not-one-game",
                "the edited game would not read back as one game",
                "keep root properties in the root, and game information in one node of each path",
            ],
            Self::UnsureCharset => [
                "unsure-charset",
                "the game's charset is only a guess",
                "name the charset to read it in",
            ],
        }
    }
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

    /// A short name for the kind, such as `no-such-node`, that never changes.
    pub fn code(&self) -> &'static str {
        self.kind.wording()[0]
    }
}

impl From<EditErrorKind> for EditError {
    fn from(kind: EditErrorKind) -> Self {
        Self::new(kind, "")
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [_, problem, advice] = self.kind.wording();
        let parts = [(": ", self.found.as_str()), ("; ", advice)];
        let parts = parts.iter().filter(|(_, part)| !part.is_empty());
        let rest = String::from_iter(parts.flat_map(|&(separator, part)| [separator, part]));
        f.pad(&format!("{problem}{rest}"))
    }
}

impl std::error::Error for EditError {}
