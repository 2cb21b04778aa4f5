//! What a check finds.

use std::fmt;
use std::ops::Range;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The record is allowed, but may not say what was meant.
    Warning,
    /// The record breaks a rule of FF\[4\] or of Go.
    Error,
}

/// Displays as `warning` or `error`.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        })
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $severity:ident $code:literal;)*) => {
        /// The kinds of [`Finding`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum FindingKind {
            $($(#[$doc])* #[doc = concat!("\n\n", stringify!($severity), " `", $code, "`.")] $kind,)*
        }

        const KINDS: &[(FindingKind, Severity, &str)] =
            &[$((FindingKind::$kind, Severity::$severity, $code)),*];
    };
}

kinds! {
    /// A move is on a point that holds a stone.
    Occupied = Error "occupied";
    /// A move retakes a ko at once.
    Ko = Error "ko";
    /// A move leaves its own stones without liberties, and the rules forbid that.
    Suicide = Error "suicide";
    /// A move is on a point that the board does not have.
    OffBoard = Error "off-board";
    /// A move is neither a point nor a pass.
    InvalidMove = Error "invalid-move";
    /// `SZ` gives no Go board from 1 to 52, so the game is not replayed.
    InvalidSize = Error "invalid-size";
    /// A value is not of its property's type.
    InvalidValue = Error "invalid-value";
    /// A property that takes one value has more.
    TooManyValues = Error "too-many-values";
    /// A range of points does not go from its top left to its bottom right, or is one point.
    InvalidRange = Error "invalid-range";
    /// Setup or markup names a point that the board does not have.
    PointOutsideBoard = Error "point-outside-board";
    /// A list, or the setup of one node, names a point twice.
    RepeatedPoint = Error "repeated-point";
    /// A node has the same property twice.
    RepeatedProperty = Error "repeated-property";
    /// A root property stands in another node.
    MisplacedRootProperty = Error "misplaced-root-property";
    /// Game information stands in two nodes of one line.
    RepeatedGameInfo = Error "repeated-game-info";
    /// A node has both a move and setup.
    MoveWithSetup = Error "move-with-setup";
    /// A node has both `B` and `W`.
    TwoMoves = Error "two-moves";
    /// A move repeats an earlier position, and the rules forbid that.
    Superko = Warning "superko";
    /// One colour moves twice in a row.
    OutOfTurn = Warning "out-of-turn";
    /// `HA` disagrees with the stones.
    HandicapMismatch = Warning "handicap-mismatch";
    /// The handicap stones are not listed, and were put on the usual points.
    ImpliedHandicap = Warning "implied-handicap";
    /// A variation starts too many changes back, so it and those after it are not replayed.
    TooDeep = Warning "too-deep";
}

impl FindingKind {
    /// A short name, such as `occupied`, that never changes.
    pub fn code(self) -> &'static str {
        KINDS[self as usize].2
    }

    /// How bad findings of this kind are.
    pub fn severity(self) -> Severity {
        KINDS[self as usize].1
    }
}

/// One fault of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    kind: FindingKind,
    span: Range<u64>,
    move_number: Option<u32>,
    message: String,
}

impl Finding {
    /// What is wrong.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The kind's stable code.
    pub fn code(&self) -> &'static str {
        self.kind.code()
    }

    /// The kind's severity.
    pub fn severity(&self) -> Severity {
        self.kind.severity()
    }

    /// The offsets in the input of the name or value at fault. [`kifu::Game::position`] gives the
    /// line and column.
    pub fn span(&self) -> Range<u64> {
        self.span.clone()
    }

    /// If a move is at fault, its number from 1 along the line that leads to it.
    pub fn move_number(&self) -> Option<u32> {
        self.move_number
    }

    /// What is wrong, without the place. It holds no control characters.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// The findings of one game. At most [`LIMIT`](Self::LIMIT) of each kind are listed, so a flood of
/// one kind never hides another.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    listed: Vec<Finding>,
    counts: [u64; KINDS.len()],
}

impl Findings {
    /// The most findings of one kind that are listed for a game.
    pub const LIMIT: u64 = 100;

    /// The listed findings, in the order of the input.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Finding> {
        self.listed.iter()
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// The kinds that passed the limit, each with the number of findings that are not listed.
    pub fn omitted(&self) -> impl Iterator<Item = (FindingKind, u64)> {
        let counts = KINDS.iter().zip(self.counts);
        counts
            .filter(|&(_, count)| count > Findings::LIMIT)
            .map(|(kind, count)| (kind.0, count - Findings::LIMIT))
    }

    pub(super) fn clear(&mut self) {
        self.listed.clear();
        self.counts.fill(0);
    }

    #[cold]
    pub(super) fn add(
        &mut self,
        kind: FindingKind,
        span: Range<u64>,
        move_number: Option<u32>,
        message: impl FnOnce() -> String,
    ) {
        self.counts[kind as usize] += 1;
        if self.counts[kind as usize] <= Findings::LIMIT {
            self.listed.push(Finding {
                kind,
                span,
                move_number,
                message: message(),
            });
        }
    }

    /// A move is judged only when its node ends, and a handicap only when White moves.
    pub(super) fn sort(&mut self) {
        self.listed.sort_by_key(|finding| finding.span.start);
    }
}
