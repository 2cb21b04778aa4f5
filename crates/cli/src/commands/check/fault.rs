//! Repairs, errors and findings, in one shape.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use kifu::{ErrorKind, Game, Repair};
use kifu_db::{Error, Item, Record};
use kifu_go::records::Warning;
use kifu_go::{Finding, FindingKind, Findings, Severity};

use crate::numbers::grouped;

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

/// The code of the line that stands for the findings that a game does not list.
const OMISSION: &str = "too-many-findings";

/// Every code that a fault can have, sorted.
pub(super) fn codes() -> &'static [&'static str] {
    static CODES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let mut codes = vec![OMISSION];
        codes.extend(ErrorKind::ALL.iter().map(|kind| kind.code()));
        codes.extend(FindingKind::all().map(FindingKind::code));
        codes.extend(kifu_go::records::CODES);
        codes.extend(kifu_input::Error::codes());
        codes.sort_unstable();
        codes.dedup();
        codes
    });
    &CODES
}

/// A game's faults, in the order of the input.
pub(super) fn of_game<'a>(record: &'a Record<'_>, findings: &'a Findings) -> Vec<Fault<'a>> {
    let (source, game) = (record.source(), record.game());
    let is_allowed = |kind| kind == ErrorKind::LongName && findings.allows_long_names();
    let repairs = game.repairs().filter(|repair| !is_allowed(repair.kind()));
    let mut faults: Vec<_> = repairs
        .map(|repair| Fault::of_repair(source, &repair))
        .collect();
    let listed = findings.iter();
    faults.extend(listed.map(|finding| Fault::of_finding(source, game, finding)));
    faults.sort_by_key(|fault| fault.span.start);
    let omitted = findings.omitted();
    faults.extend(omitted.map(|(kind, number)| Fault::of_omission(source, game, kind, number)));
    faults
}

pub(super) struct Fault<'a> {
    pub(super) source: &'a str,
    /// `None` for a fault of a file or an archive, which has no span either.
    pub(super) game: Option<u64>,
    pub(super) severity: Severity,
    pub(super) code: &'static str,
    pub(super) span: Range<u64>,
    pub(super) message: Cow<'a, str>,
    pub(super) move_number: Option<u32>,
    /// The kind and number of the findings that this stands for, if it is no fault of its own.
    pub(super) omitted: Option<(FindingKind, u64)>,
    /// A finding does not know its line and column, which take a pass over the game to count.
    /// A converted record has only lines.
    place: (Option<u64>, Option<u64>),
}

impl<'a> Fault<'a> {
    /// The faults of an item that is no game.
    pub(super) fn of_item<T>(item: &'a Item<'_, T>) -> Vec<Self> {
        match item {
            Item::Repair { source, repair, .. } => vec![Self::of_repair(source, repair)],
            Item::Error(error) => vec![Self::of_error(error)],
            Item::Converted {
                source,
                number,
                warnings,
                ..
            } => {
                let fault = |warning| Self::of_conversion(source, *number, warning);
                warnings.iter().map(fault).collect()
            }
            _ => Vec::new(),
        }
    }

    fn of_conversion(source: &'a str, game: u64, warning: &Warning) -> Self {
        Self {
            source,
            game: Some(game),
            severity: Severity::Warning,
            code: warning.code(),
            span: 0..0,
            message: warning.to_string().into(),
            move_number: None,
            omitted: None,
            place: (Some(warning.line()), None),
        }
    }

    fn of_repair(source: &'a str, repair: &Repair) -> Self {
        Self {
            source,
            game: Some(repair.game()),
            severity: if WARNINGS.contains(&repair.kind()) {
                Severity::Warning
            } else {
                Severity::Error
            },
            code: repair.code(),
            span: repair.span(),
            message: repair.message().into(),
            move_number: None,
            omitted: None,
            place: (Some(repair.line()), Some(repair.column())),
        }
    }

    fn of_error(error: &'a Error) -> Self {
        let sgf = error.sgf();
        Self {
            source: error.name(),
            game: error.game(),
            severity: Severity::Error,
            code: error.code(),
            span: sgf.map_or(0..0, kifu::Error::span),
            message: error.message().into(),
            move_number: None,
            omitted: None,
            place: (error.line(), sgf.map(kifu::Error::column)),
        }
    }

    fn of_finding(source: &'a str, game: &Game<'_>, finding: &'a Finding) -> Self {
        Self {
            source,
            game: Some(game.number()),
            severity: finding.severity(),
            code: finding.code(),
            span: finding.span(),
            message: finding.message().into(),
            move_number: finding.move_number(),
            omitted: None,
            place: (None, None),
        }
    }

    /// Stands, at the end of a game, for findings that were not listed.
    fn of_omission(source: &'a str, game: &Game<'_>, kind: FindingKind, number: u64) -> Self {
        let message = format!(
            "{} more of `{}` in this game are not listed",
            grouped(number),
            kind.code()
        );
        let end = game.offset() + game.bytes().len() as u64;
        Self {
            source,
            game: Some(game.number()),
            severity: Severity::Warning,
            code: OMISSION,
            span: end..end,
            message: message.into(),
            move_number: None,
            omitted: Some((kind, number)),
            place: (None, None),
        }
    }

    /// The line and the column.
    pub(super) fn place(&self, game: Option<&Game<'_>>) -> (Option<u64>, Option<u64>) {
        match (self.place, game) {
            ((None, _), Some(game)) => {
                let position = game.position(self.span.start);
                (Some(position.line()), Some(position.column()))
            }
            (place, _) => place,
        }
    }
}
