//! A test of a field or a property, as `--where` takes it.

mod parse;

use std::borrow::Cow;

use kifu::properties::{Role, lookup};
use kifu::{Event, Game};
use kifu_go::internal::whole;
use regex::Regex;

use super::range::Range;
use crate::field::cell::Cell;
use crate::field::{Field, MATCHED_AT};
use crate::record::Record;

#[derive(Clone, Debug)]
pub(super) struct Condition {
    subjects: Vec<Subject>,
    test: Test,
    wanted: Wanted,
}

#[derive(Clone, Debug)]
enum Subject {
    Field(Field),
    /// A property that any node may hold, such as `C` or a private one.
    InAnyNode(Box<str>),
}

#[derive(Clone, Debug)]
enum Test {
    Text(Regex),
    Number(Range<f64>),
}

/// What the values of the subjects must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    OnePasses,
    /// `!~`, which takes a null too.
    NonePasses,
    /// `!=`, which like every comparison takes no null.
    KnownAndAllFail,
}

/// The best that any of some values did.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Unknown,
    Fails,
    Passes,
}

impl From<Field> for Subject {
    fn from(field: Field) -> Self {
        let name = field.name();
        let is_field = name.eq_ignore_ascii_case("player")
            || Field::all().any(|field| field.name().eq_ignore_ascii_case(name));
        let is_of_game = lookup(name.as_bytes())
            .is_some_and(|property| matches!(property.role(), Role::Root | Role::GameInfo));
        if is_field || is_of_game {
            Self::Field(field)
        } else {
            Self::InAnyNode(name.into())
        }
    }
}

impl Condition {
    /// Whether it asks when the pattern held, and so must be tried after that.
    pub(super) fn needs_pattern(&self) -> bool {
        let is_match = |it: &Subject| matches!(it, Subject::Field(it) if it.name() == MATCHED_AT);
        self.subjects.iter().any(is_match)
    }

    pub(super) fn reads_all_nodes(&self) -> bool {
        let is_in_any = |subject: &Subject| matches!(subject, Subject::InAnyNode(_));
        self.subjects.iter().any(is_in_any)
    }

    pub(super) fn is_met(&self, record: &Record<'_>) -> bool {
        let verdicts = self.subjects.iter().map(|subject| match subject {
            Subject::Field(field) => self.test.of_field(record, field),
            Subject::InAnyNode(name) => self.test.of_nodes(record.whole(), name),
        });
        let verdict = verdicts.max().unwrap_or(Verdict::Unknown);
        match self.wanted {
            Wanted::OnePasses => verdict == Verdict::Passes,
            Wanted::NonePasses => verdict != Verdict::Passes,
            Wanted::KnownAndAllFail => verdict == Verdict::Fails,
        }
    }
}

impl Test {
    fn of_field(&self, record: &Record<'_>, field: &Field) -> Verdict {
        match (self, record.field(field)) {
            (_, Cell::Null) => Verdict::Unknown,
            (Self::Number(range), Cell::Integer(integer)) => {
                range.holds(Some(integer as f64)).into()
            }
            (Self::Number(range), Cell::Real(real)) => range.holds(Some(real)).into(),
            // Commas have joined the property's values, and `1,2` would be read as one number.
            (Self::Number(_), Cell::Text(_)) => {
                let values = record
                    .header()
                    .into_iter()
                    .flat_map(|info| info.values(field.name()));
                let verdicts = values.map(|value| self.of_text(&value.text()));
                verdicts.max().unwrap_or(Verdict::Unknown)
            }
            (_, Cell::Text(text)) => self.of_text(&text),
            (_, other) => self.of_text(&other.to_string()),
        }
    }

    /// For a test of text, commas join the values of one node, as they do in a field.
    fn of_nodes(&self, game: &Game<'_>, name: &str) -> Verdict {
        let (mut is_wanted, mut text) = (false, None::<Cow<'_, str>>);
        let mut best = Verdict::Unknown;
        for event in game.events().flatten() {
            let whole_text = match event {
                Event::Property(ident) => {
                    is_wanted = ident == name;
                    continue;
                }
                Event::Value(_) if !is_wanted => continue,
                Event::Value(value) => match (self, &mut text) {
                    (Self::Text(_), Some(text)) => {
                        text.to_mut().extend([",", &value.text()]);
                        continue;
                    }
                    _ => text.replace(value.text()),
                },
                _ => text.take(),
            };
            best = whole_text.map_or(best, |text| best.max(self.of_text(&text)));
            if best == Verdict::Passes {
                break;
            }
        }
        best
    }

    fn of_text(&self, text: &str) -> Verdict {
        match self {
            Self::Text(regex) => regex.is_match(text).into(),
            Self::Number(range) => {
                whole::number(text).map_or(Verdict::Unknown, |it| range.holds(Some(it)).into())
            }
        }
    }
}

impl From<bool> for Verdict {
    fn from(passes: bool) -> Self {
        if passes { Self::Passes } else { Self::Fails }
    }
}
