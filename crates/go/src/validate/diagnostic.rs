//! Repairs, findings and errors in one shape.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::Range;

use kifu::{ErrorKind, Game, Position, Repair};

use crate::check::Checker;
use crate::check::finding::{Finding, FindingKind, Findings, Severity};
#[cfg(feature = "records")]
use crate::records;
use crate::text::{grouped, pad};

/// The repairs that are no fault of grammar, or are right in other games or older versions of SGF.
const WARNINGS: [ErrorKind; 8] = [
    ErrorKind::DamagedText,
    ErrorKind::GuessedCharset,
    ErrorKind::IrregularName,
    ErrorKind::LongName,
    ErrorKind::TooManyRepairs,
    ErrorKind::TreeMissing,
    ErrorKind::UnknownCharset,
    ErrorKind::WrongCharset,
];

/// The code of what stands for the findings that a game does not list.
const TOO_MANY_FINDINGS: &str = "too-many-findings";

/// A fault of any kind, or a change that mends one, with its place.
///
/// A [`Validator`](crate::Validator) gives those of a whole input, and [`Checker::diagnose`] those
/// of one game. A [`Repair`] or a [`kifu::Error`] becomes one with `from`.
///
/// ```
/// let game = kifu::games(b"(;SZ[9];B[ee]\n;W[ee])").next().unwrap()?;
/// let diagnostics = kifu_go::Checker::new().diagnose(&game);
/// assert_eq!(
///     diagnostics[0].to_string(),
///     "2:3: error: move 2, White E5, is on a stone [occupied]",
/// );
/// # Ok::<(), kifu::Error>(())
/// ```
///
/// With the `serde` feature it is serialized as a struct of `game`, `severity`, `code`, `line`,
/// `column`, `message` and `move`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Diagnostic {
    pub(super) game: Option<NonZeroU64>,
    severity: Severity,
    code: &'static str,
    pub(super) line: Option<NonZeroU64>,
    pub(super) column: Option<NonZeroU64>,
    message: String,
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    move_number: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) span: Option<Range<u64>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) is_lossy: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    omitted: Option<(FindingKind, u64)>,
}

impl Diagnostic {
    /// A fault of a whole input, such as one that breaks a rule of your own.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            game: None,
            severity,
            code,
            line: None,
            column: None,
            message: message.into(),
            move_number: None,
            span: None,
            is_lossy: false,
            omitted: None,
        }
    }

    /// Places it in a game, on a line of the input. Both count from 1.
    #[must_use]
    pub fn on_line(self, game: u64, line: u64) -> Diagnostic {
        Diagnostic {
            game: NonZeroU64::new(game),
            line: NonZeroU64::new(line),
            ..self
        }
    }

    /// Of a warning about the record with this number.
    #[cfg(feature = "records")]
    pub fn of_record(game: u64, warning: &records::Warning) -> Diagnostic {
        Diagnostic::new(Severity::Warning, warning.code(), warning.to_string())
            .on_line(game, warning.line())
            .lossy()
    }

    /// How bad it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// A short name, such as `unclosed-game`, that never changes.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What is wrong or what was done, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The game's number from 1, unless the fault is the whole input's.
    pub fn game(&self) -> Option<u64> {
        self.game.map(u64::from)
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line.map(u64::from)
    }

    /// The column, from 1, in characters. A converted record has only lines.
    pub fn column(&self) -> Option<u64> {
        self.column.map(u64::from)
    }

    /// The offsets of the bytes at fault. It is there whenever the column is, and is empty where
    /// something is missing. In UTF-16 they are those of the text as UTF-8.
    pub fn span(&self) -> Option<Range<u64>> {
        self.span.clone()
    }

    /// If a move is at fault, its number from 1 along the line that leads to it.
    pub fn move_number(&self) -> Option<u32> {
        self.move_number
    }

    /// Whether the mended game may lack something that the input has: text was skipped or could not
    /// be read, or a charset or the end of a game is a guess.
    pub fn is_lossy(&self) -> bool {
        self.is_lossy
    }

    /// For `too-many-findings`, the kind and number of the findings that it stands for.
    pub fn omitted(&self) -> Option<(FindingKind, u64)> {
        self.omitted
    }

    pub(super) fn lossy(self) -> Diagnostic {
        Diagnostic {
            is_lossy: true,
            ..self
        }
    }

    pub(super) fn at(self, game: u64, start: Position, end: u64) -> Diagnostic {
        self.spanning(start.offset()..end, start.column())
            .on_line(game, start.line())
    }

    fn spanning(self, span: Range<u64>, column: u64) -> Diagnostic {
        Diagnostic {
            span: Some(span),
            column: NonZeroU64::new(column),
            ..self
        }
    }

    fn of_finding(finding: &Finding) -> Diagnostic {
        Diagnostic {
            move_number: finding.move_number(),
            ..Diagnostic::new(finding.severity(), finding.code(), finding.message())
        }
    }

    fn of_omission(kind: FindingKind, number: u64) -> Diagnostic {
        let (more, code) = (grouped(number), kind.code());
        let message = format!("{more} more of `{code}` in this game are not listed");
        Diagnostic {
            omitted: Some((kind, number)),
            ..Diagnostic::new(Severity::Warning, TOO_MANY_FINDINGS, message)
        }
    }
}

impl From<&Repair> for Diagnostic {
    fn from(repair: &Repair) -> Diagnostic {
        let severity = if WARNINGS.contains(&repair.kind()) {
            Severity::Warning
        } else {
            Severity::Error
        };
        Diagnostic {
            is_lossy: repair.is_lossy(),
            ..Diagnostic::new(severity, repair.code(), repair.message())
                .on_line(repair.game(), repair.line())
                .spanning(repair.span(), repair.column())
        }
    }
}

impl From<&kifu::Error> for Diagnostic {
    fn from(error: &kifu::Error) -> Diagnostic {
        Diagnostic::new(Severity::Error, error.code(), error.message())
            .on_line(error.game(), error.line())
            .spanning(error.span(), error.column())
            .lossy()
    }
}

/// Displays as `line:column: severity: message [code]`, with as much of the place as it has.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (self.line, self.column) {
            (Some(line), Some(column)) => format!("{line}:{column}: "),
            (Some(line), None) => format!("{line}: "),
            (None, _) => String::new(),
        };
        let (severity, message, code) = (self.severity, &self.message, self.code);
        pad(f, format_args!("{place}{severity}: {message} [{code}]"))
    }
}

impl std::error::Error for Diagnostic {}

impl Findings {
    /// The findings with their places in the game that they are of. At its end, one
    /// `too-many-findings` stands for each kind that is [omitted](Self::omitted).
    pub fn diagnostics(&self, game: &Game<'_>) -> Vec<Diagnostic> {
        if self.is_empty() {
            return Vec::new();
        }
        let starts = game.positions(self.iter().map(|finding| finding.span().start));
        let listed = self.iter().zip(starts).map(|(finding, start)| {
            Diagnostic::of_finding(finding).at(game.number(), start, finding.span().end)
        });
        let omitted = self.omitted().map(|(kind, number)| {
            let end = game.position(u64::MAX);
            Diagnostic::of_omission(kind, number).at(game.number(), end, end.offset())
        });
        listed.chain(omitted).collect()
    }
}

impl Checker {
    /// All of a game's faults in the order of the input: its repairs, and what
    /// [`check`](Self::check) finds. A game that strict reading refuses has only that error.
    pub fn diagnose(&mut self, game: &Game<'_>) -> Vec<Diagnostic> {
        if let Some(error) = game.error() {
            return vec![Diagnostic::from(&error)];
        }
        let findings = self.check(game);
        let is_allowed = |kind| kind == ErrorKind::LongName && findings.allows_long_names();
        let repairs = game.repairs().filter(|repair| !is_allowed(repair.kind()));
        let mut diagnostics = Vec::from_iter(repairs.map(|repair| Diagnostic::from(&repair)));
        diagnostics.append(&mut findings.diagnostics(game));
        diagnostics.sort_by_key(|it| it.span.as_ref().map(|span| span.start));
        diagnostics
    }
}

/// Every code that a game or a record can be given, some of them twice.
pub fn codes() -> impl Iterator<Item = &'static str> {
    let of_sgf = ErrorKind::ALL.iter().map(|kind| kind.code());
    let codes = of_sgf.chain(FindingKind::all().map(FindingKind::code));
    #[cfg(feature = "records")]
    let codes = codes.chain(records::error::CODES);
    codes.chain([TOO_MANY_FINDINGS])
}
