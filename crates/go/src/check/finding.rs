//! What a check finds.

use std::fmt;
use std::ops::Range;

use kifu::Game;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Severity {
    /// The record may not say what was meant, or breaks a rule in a way that does little harm.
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
    /// A node has setup and a property of moves, such as `BL` or `MN`.
    MovePropertyWithSetup = Warning "move-property-with-setup";
    /// A node has `BM`, `DO`, `IT`, `KO` or `TE`, and no move.
    AnnotationWithoutMove = Warning "annotation-without-move";
    /// A node has two of `BM`, `DO`, `IT` and `TE`, or two of `DM`, `GB`, `GW` and `UC`.
    ConflictingAnnotations = Warning "conflicting-annotations";
    /// A point has two of `CR`, `MA`, `SL`, `SQ` and `TR`, or both `TB` and `TW`.
    OverlappingMarkup = Warning "overlapping-markup";
    /// A node has the same arrow or line twice.
    RepeatedLine = Warning "repeated-line";
    /// A list starts with the empty value, which must stand alone.
    EmptyValueInList = Warning "empty-value-in-list";
    /// A number is outside its property's range.
    ValueOutOfRange = Warning "value-out-of-range";
    /// `DT` is not in the form that FF\[4\] demands.
    NonstandardDate = Warning "nonstandard-date";
    /// `RE` is not in the form that FF\[4\] demands.
    NonstandardResult = Warning "nonstandard-result";
    /// A value is not written as FF\[4\] demands, in a way that does not hinder reading it.
    NonstandardValue = Warning "nonstandard-value";
    /// `AP` lacks its `:` and version.
    ApplicationWithoutVersion = Warning "application-without-version";
    /// The game uses something that its version of the format does not have.
    VersionMismatch = Warning "version-mismatch";
    /// Setup puts down a stone that is there already, or empties an empty point.
    RedundantSetup = Warning "redundant-setup";
    /// `CA` names no known charset. If the text needs one, the parser reports that instead.
    UnknownCharset = Warning "unknown-charset";
    /// A name is not all capitals. Only a [`Fixer`](crate::Fixer) gives this; in a check, the parser
    /// reports it.
    IrregularName = Warning "irregular-name";
}

impl FindingKind {
    /// Every kind. Later releases may add more.
    pub fn all() -> impl ExactSizeIterator<Item = FindingKind> {
        KINDS.iter().map(|&(kind, ..)| kind)
    }

    /// A short name, such as `occupied`, that never changes.
    pub fn code(self) -> &'static str {
        KINDS[self as usize].2
    }

    /// How bad findings of this kind are.
    pub fn severity(self) -> Severity {
        KINDS[self as usize].1
    }
}

/// An event's place among a game's events, from 0. Asking for every event's span would take much
/// of a check's time, so the spans are looked up afterwards.
pub(crate) type EventIndex = usize;

/// One fault of a game, or one change that a [`Fixer`](crate::Fixer) made to mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    kind: FindingKind,
    severity: Severity,
    span: Range<u64>,
    move_number: Option<u32>,
    message: String,
    event: EventIndex,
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

    /// The kind's severity, except that a second `AP` in the root is only a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The offsets in the input of the name or value at fault. [`Findings::diagnostics`] gives
    /// lines and columns.
    pub fn span(&self) -> Range<u64> {
        self.span.clone()
    }

    /// If a move is at fault, its number from 1 along the line that leads to it.
    pub fn move_number(&self) -> Option<u32> {
        self.move_number
    }

    /// What is wrong or what was done, without the place. It holds no control characters.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Displays as its message.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// The findings of one game. At most [`LIMIT`](Self::LIMIT) of each kind are listed, so a flood of
/// one kind never hides another.
#[derive(Clone, Debug)]
pub struct Findings {
    listed: Vec<Finding>,
    counts: [u64; KINDS.len()],
    is_old_version: bool,
}

impl Default for Findings {
    fn default() -> Findings {
        Findings {
            listed: Vec::new(),
            counts: [0; KINDS.len()],
            is_old_version: false,
        }
    }
}

impl<'a> IntoIterator for &'a Findings {
    type Item = &'a Finding;
    type IntoIter = std::slice::Iter<'a, Finding>;

    fn into_iter(self) -> Self::IntoIter {
        self.listed.iter()
    }
}

impl Findings {
    /// The most findings of one kind that are listed for a game.
    pub const LIMIT: u64 = 100;

    /// The listed findings, in the order of the input.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Finding> {
        self.listed.iter()
    }

    /// The number of listed findings.
    pub fn len(&self) -> usize {
        self.listed.len()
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

    /// Whether the game says FF\[1\] to FF\[3\], in which the repair `long-name` is no fault.
    pub(crate) fn allows_long_names(&self) -> bool {
        self.is_old_version
    }

    pub(crate) fn start(&mut self, is_old_version: bool) {
        self.listed.clear();
        self.counts.fill(0);
        self.is_old_version = is_old_version;
    }

    pub(crate) fn add(
        &mut self,
        kind: FindingKind,
        event: EventIndex,
        message: impl FnOnce() -> String,
    ) {
        self.add_with(kind, kind.severity(), event, None, message);
    }

    #[cold]
    pub(super) fn add_with(
        &mut self,
        kind: FindingKind,
        severity: Severity,
        event: EventIndex,
        move_number: Option<u32>,
        message: impl FnOnce() -> String,
    ) {
        self.counts[kind as usize] += 1;
        if self.counts[kind as usize] <= Findings::LIMIT {
            self.listed.push(Finding {
                kind,
                severity,
                span: 0..0,
                move_number,
                message: message(),
                event,
            });
        }
    }

    /// Sorts the findings, since a move is judged only when its node ends, and finds their spans.
    pub(crate) fn finish(&mut self, game: &Game<'_>) -> &Findings {
        if !self.listed.is_empty() {
            self.listed.sort_by_key(|finding| finding.event);
            let (mut events, mut passed) = (game.events(), 0);
            for finding in &mut self.listed {
                if let Some(between) = finding.event.checked_sub(passed) {
                    events.nth(between);
                }
                (finding.span, passed) = (events.span(), finding.event + 1);
            }
        }
        self
    }
}
