//! The fields of a move that have names of their own.

use super::played::Part;
use crate::field::cell::FieldType;
use crate::field::name::spelt_as_field;

/// Where a named field comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Number,
    Played(Part),
    Captures,
    Comment,
    TimeLeft,
    TimeUsed,
    Winrate,
    Score,
    Visits,
    WinrateLoss,
}

pub(super) const FIELDS: [(&str, Source, FieldType); 14] = [
    ("move", Source::Number, FieldType::Integer),
    // In a batch of positions, `move` is the one that was played.
    ("move_number", Source::Number, FieldType::Integer),
    ("color", Source::Played(Part::Color), FieldType::Text),
    ("point", Source::Played(Part::Point), FieldType::Text),
    ("row", Source::Played(Part::Row), FieldType::Integer),
    ("column", Source::Played(Part::Column), FieldType::Integer),
    ("captures", Source::Captures, FieldType::Integer),
    ("comment", Source::Comment, FieldType::Text),
    ("time_left", Source::TimeLeft, FieldType::Real),
    ("time_used", Source::TimeUsed, FieldType::Real),
    ("winrate", Source::Winrate, FieldType::Real),
    ("score", Source::Score, FieldType::Real),
    ("visits", Source::Visits, FieldType::Integer),
    ("winrate_loss", Source::WinrateLoss, FieldType::Real),
];

/// The field of a move that a user means by this name.
pub(crate) fn find(name: &str) -> Option<(&'static str, Source, FieldType)> {
    let spelt = spelt_as_field(name);
    FIELDS.into_iter().find(|(known, ..)| *known == spelt)
}
