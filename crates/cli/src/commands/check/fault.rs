//! Repairs, errors and findings, in one shape.

use std::borrow::Cow;
use std::ops::Range;

use kifu::{ErrorKind, Game, Repair};
use kifu_db::Error;
use kifu_go::{Finding, Severity};

/// The repairs that are no fault of grammar, or are right in other games or older versions of SGF.
const WARNINGS: [ErrorKind; 7] = [
    ErrorKind::DamagedText,
    ErrorKind::IrregularName,
    ErrorKind::LongName,
    ErrorKind::TooManyRepairs,
    ErrorKind::TreeMissing,
    ErrorKind::UnknownCharset,
    ErrorKind::WrongCharset,
];

pub(super) struct Fault<'a> {
    pub(super) source: &'a str,
    /// `None` for a fault of a file or an archive, which has no span either.
    pub(super) game: Option<u64>,
    pub(super) severity: Severity,
    pub(super) code: &'static str,
    pub(super) span: Range<u64>,
    pub(super) message: Cow<'a, str>,
    pub(super) move_number: Option<u32>,
    /// A finding does not know its line and column, which take a pass over the game to count.
    place: Option<(u64, u64)>,
}

impl<'a> Fault<'a> {
    pub(super) fn of_repair(source: &'a str, repair: &Repair) -> Self {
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
            place: Some((repair.line(), repair.column())),
        }
    }

    pub(super) fn of_error(error: &'a Error) -> Self {
        let sgf = error.sgf();
        Self {
            source: error.name(),
            game: sgf.map(kifu::Error::game),
            severity: Severity::Error,
            code: error.code(),
            span: sgf.map_or(0..0, kifu::Error::span),
            message: error.message().into(),
            move_number: None,
            place: sgf.map(|error| (error.line(), error.column())),
        }
    }

    pub(super) fn of_finding(source: &'a str, game: &Game<'_>, finding: &'a Finding) -> Self {
        Self {
            source,
            game: Some(game.number()),
            severity: finding.severity(),
            code: finding.code(),
            span: finding.span(),
            message: finding.message().into(),
            move_number: finding.move_number(),
            place: None,
        }
    }

    /// Stands, at the end of a game, for findings that were not listed.
    pub(super) fn of_omission(source: &'a str, game: &Game<'_>, message: String) -> Self {
        let end = game.offset() + game.bytes().len() as u64;
        Self {
            source,
            game: Some(game.number()),
            severity: Severity::Warning,
            code: "too-many-findings",
            span: end..end,
            message: message.into(),
            move_number: None,
            place: None,
        }
    }

    /// The line and the column.
    pub(super) fn place(&self, game: Option<&Game<'_>>) -> Option<(u64, u64)> {
        self.place.or_else(|| {
            let position = game?.position(self.span.start);
            Some((position.line(), position.column()))
        })
    }
}
