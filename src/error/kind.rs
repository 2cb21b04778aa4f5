//! The table of faults: each one's code, and what is said about it.

/// What is said about a fault.
pub(super) struct Wording {
    pub(super) code: &'static str,
    pub(super) problem: &'static str,
    /// What the user can do about it, for an error.
    pub(super) advice: &'static str,
    /// What was done about it, for a repair.
    pub(super) remedy: &'static str,
}

macro_rules! kinds {
    ($(
        $(#[$doc:meta])* $kind:ident = $code:literal, $problem:literal
        $(, advice: $advice:literal)? $(, remedy: $remedy:literal)?;
    )*) => {
        /// The kinds of fault. The same fault is an [`Error`](crate::Error) when strict and a
        /// [`Repair`](crate::Repair) when recovering, so the two share their kinds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* #[doc = concat!("\n\nCode: `", $code, "`.")]
              #[cfg_attr(feature = "serde", serde(rename = $code))] $kind,)*
        }

        impl ErrorKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub(super) fn wording(self) -> Wording {
                match self {
                    $(Self::$kind => Wording {
                        code: $code,
                        problem: $problem,
                        advice: concat!($($advice)?),
                        remedy: concat!($($remedy)?),
                    },)*
                }
            }
        }
    };
}

kinds! {
    /// The input is empty, or all white space.
    TreeMissing = "tree-missing", "tree missing: the input is empty",
        advice: "a game starts with `(;`", remedy: "no games were read";
    /// The input holds something, but no game. The message says what it looks like.
    NotSgf = "not-sgf", "tree missing: no game starts with `(;`";
    /// Something other than white space or a BOM stands before, between or after the games.
    TextOutsideGame = "text-outside-game", "text outside any game",
        advice: "remove it, or look for a `)` too many before it", remedy: "skipped it";
    /// A game lacks its first `(`.
    UnopenedGame = "unopened-game", "the game does not start with `(`",
        advice: "add one", remedy: "added one";
    /// A game ends, or the next one starts, before its last `)`.
    UnclosedGame = "unclosed-game", "the game ends without its `)`",
        advice: "add it, or check whether the file was cut short", remedy: "closed it";
    /// A game ends, or the next one starts, inside a value.
    UnclosedValue = "unclosed-value", "the game ends inside this value",
        advice: "add the `]`, or check whether the file was cut short",
        remedy: "dropped the partial value";
    /// A pair of parentheses holds no node of its own.
    EmptyVariation = "empty-variation", "tree with no nodes",
        advice: "put `;` after the `(`, or remove the parentheses",
        remedy: "dropped the parentheses";
    /// A property stands where a node must start.
    MissingSemicolon = "missing-semicolon", "property outside any node",
        advice: "put `;` before it", remedy: "started a node";
    /// A node follows the variations of its own sequence.
    NodeAfterVariation = "node-after-variation", "node after a variation",
        advice: "put it in parentheses", remedy: "made it one more variation";
    /// A property name has no value.
    MissingValue = "missing-value", "properties without delimiter",
        advice: "a name needs a value in `[` and `]`", remedy: "dropped the name";
    /// A name mixes upper and lower case, as `PlayerBlack` does in FF\[1\] to FF\[3\].
    LongName = "long-name", "property must be in uppercase",
        advice: "remove the lower-case letters", remedy: "ignored the lower-case letters";
    /// A name has no upper-case letter, or has a digit, as Twixt's `b` and Blokus's `1` do. Or it is
    /// a word of its own with a property's capitals, as `MyNote` is.
    IrregularName = "irregular-name", "property must be in uppercase letters",
        advice: "rename it", remedy: "kept the name as written";
    /// A `]` stands in text with no `\` before it.
    UnescapedBracket = "unescaped-bracket", "`]` inside a value",
        advice: "write it as `\\]`", remedy: "took it as text";
    /// `\r`, `\n` or `\t` stands between properties, as two characters.
    WrittenLineEnd = "written-line-end", "line end written out with a backslash",
        advice: "replace it with a real one", remedy: "took it as white space";
    /// Inside a game, something is neither a node, a property nor a variation.
    UnexpectedText = "unexpected-text", "text outside any value",
        advice: "remove it, or look for an unescaped `]` before it", remedy: "skipped it";
    /// A node has the same property twice. Only trees mind this; events pass it on.
    RepeatedProperty = "repeated-property", "property repeated in one node",
        advice: "list all its values after one name", remedy: "merged the values";
    /// `CA` names no known charset, and the game has text that needs one. Never an error.
    UnknownCharset = "unknown-charset", "`CA` names no known charset",
        remedy: "chose one from the text";
    /// The text is not in the charset that `CA` names. Never an error.
    WrongCharset = "wrong-charset", "the text is not in the charset that `CA` names",
        remedy: "chose one from the text";
    /// Some bytes are no character in the game's charset. Never an error, and reported once a game.
    DamagedText = "damaged-text", "damaged characters, first in this value",
        remedy: "as text, they read as U+FFFD";
    /// The game has more repairs than are listed. Never an error.
    TooManyRepairs = "too-many-repairs", "more faults from here on",
        remedy: "repaired them without listing them";
    /// The game's charset needs the `charsets` feature, or a slice holds UTF-16.
    UnsupportedCharset = "unsupported-charset", "the text cannot be decoded";
    /// A game in a stream is longer than [`Options::max_game_size`](crate::Options::max_game_size).
    GameTooLarge = "game-too-large", "the game is larger than the limit",
        advice: "raise the maximum game size to read it";
    /// One game was asked for, and the input has more.
    ExtraGame = "extra-game", "more than one game",
        advice: "read a collection with `kifu::games`";
    /// The events given to a tree builder are not those of one game.
    MisplacedEvent = "misplaced-event", "the events do not make one game";
    /// The game has more nodes or values than a tree can index, 2³² − 1, or than memory can hold.
    TreeTooLarge = "tree-too-large", "the game is too large for a tree",
        advice: "read its events instead";
    /// Reading failed. This ends the stream, unless the cause is `WouldBlock`.
    Io = "io", "cannot read the input";
    /// No `CA` fits, and the game has too little text to tell its charset by. Never an error.
    GuessedCharset = "guessed-charset", "too little text to be sure of the charset",
        remedy: "read it as";
    /// Recovery cut a game in two at a `(` that may have started a variation. Never an error.
    DoubtfulCut = "doubtful-cut", "the game never closes, and what follows may be its variations",
        remedy: "took them for games";
}

/// What makes a repair differ from the others of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Case {
    /// The text between two games starts with a `)`.
    SurplusParen,
    /// An unclosed game ends at a `(`. What comes later may show that it was not unclosed.
    NextGame,
    /// A game that comes after a cut starts as a variation might.
    AfterCut,
    /// An unclosed value is kept.
    KeptValue,
}

impl Case {
    /// What is said in place of the kind's own wording, if anything.
    pub(super) fn message(self, kind: ErrorKind) -> Option<&'static str> {
        Some(match (self, kind) {
            (Self::SurplusParen, ErrorKind::DoubtfulCut) => {
                "this `)` is left over after a game was cut in two; it may be one tree, and \
                 strict reading reads it so"
            }
            (Self::SurplusParen, _) => return None,
            (Self::NextGame, _) => "another game starts while this one is open; ended it here",
            (Self::AfterCut, _) => {
                "this starts as a variation might, after a game was cut in two; it may be one tree, \
                 and if it closes, strict reading reads it so"
            }
            (Self::KeptValue, _) => "the game ends inside this value; closed it",
        })
    }
}

impl ErrorKind {
    /// A short name, such as `unclosed-game`, that never changes.
    pub fn code(self) -> &'static str {
        self.wording().code
    }
}
