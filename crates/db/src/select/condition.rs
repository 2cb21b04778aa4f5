//! A regular expression on a field or a property, as `--where` takes it.

use std::borrow::Cow;

use kifu::properties::{Role, lookup};
use kifu::{Event, Game};
use regex::Regex;

use crate::field::cell::Cell;
use crate::field::{Field, MATCHED_AT};
use crate::record::Record;

/// The expression matches one of the subjects, or none of them.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub(super) subjects: Vec<Subject>,
    pub(super) regex: Regex,
    pub(super) should_match: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Field(Field),
    /// A property that any node may hold, such as `C` or a private one.
    InAnyNode(Box<str>),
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
        let matches = |subject: &Subject| match subject {
            Subject::Field(field) => match record.field(field) {
                Cell::Null => false,
                Cell::Text(text) => self.regex.is_match(&text),
                number => self.regex.is_match(&number.to_string()),
            },
            Subject::InAnyNode(name) => self.matches_a_node(record.whole(), name),
        };
        self.subjects.iter().any(matches) == self.should_match
    }

    /// Commas join the values of one node, as they do in a field.
    fn matches_a_node(&self, game: &Game<'_>, name: &str) -> bool {
        let (mut is_wanted, mut text) = (false, None::<Cow<'_, str>>);
        for event in game.events().flatten() {
            match event {
                Event::Property(ident) => is_wanted = ident == name,
                Event::Value(value) if is_wanted => match &mut text {
                    Some(text) => text.to_mut().extend([",", &value.text()]),
                    None => text = Some(value.text()),
                },
                Event::Value(_) => {}
                _ if text.take().is_some_and(|text| self.regex.is_match(&text)) => return true,
                _ => {}
            }
        }
        false
    }
}
