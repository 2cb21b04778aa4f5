//! The columns of a table of moves: their names and types.

pub(super) mod named;
mod played;
mod read;
pub(crate) mod rows;

use std::fmt;
use std::str::FromStr;

use kifu::properties::{Role, lookup};

use self::named::{FIELDS, Source};
use super::Field;
use super::cell::FieldType;
use super::name::is_property_name;
use crate::error::ParseError;

/// A column of a table that has a row for each move of the main line. It parses from its name.
///
/// It is one of [`MoveField::all`], or a [`Field`] of the game, which is then repeated. An
/// upper-case name is the property of the move's node, unless it is a root property or game
/// information. [`Record::move_rows`](crate::Record::move_rows) gives the values.
#[derive(Clone, PartialEq, Eq)]
pub struct MoveField(Kind);

#[derive(Clone, PartialEq, Eq)]
enum Kind {
    OfGame(Field),
    Named(&'static str, Source),
    /// With the named field that stands in for it, if there is one.
    Property(Box<str>, Option<Source>),
}

#[rustfmt::skip]
const DEFAULTS: [&str; 8] = [
    "source", "game", "move", "color", "point", "captures", "time_used", "winrate",
];

/// Game information that FF\[4\] does not have: Fox's overtime, and the portals' date and handicap.
const PRIVATE_INFORMATION: [&str; 4] = ["TC", "TT", "RD", "HD"];

impl MoveField {
    /// Every field of a move that has a name of its own.
    pub fn all() -> impl Iterator<Item = Self> {
        (FIELDS.into_iter()).map(|(name, source, _)| Self(Kind::Named(name, source)))
    }

    /// The fields that `kifu list --per-move` gives unless it is asked for others.
    pub fn defaults() -> Vec<Self> {
        DEFAULTS.into_iter().flat_map(str::parse).collect()
    }

    /// The name that it parses from.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::OfGame(field) => field.name(),
            Kind::Named(name, _) => name,
            Kind::Property(name, _) => name,
        }
    }

    /// The type of its cells.
    pub fn field_type(&self) -> FieldType {
        match &self.0 {
            Kind::OfGame(field) => field.field_type(),
            Kind::Named(name, _) => named::find(name).map_or(FieldType::Text, |(.., kind)| kind),
            Kind::Property(..) => FieldType::Text,
        }
    }

    /// The game's field that it repeats, if it is one.
    pub fn of_game(&self) -> Option<&Field> {
        match &self.0 {
            Kind::OfGame(field) => Some(field),
            Kind::Named(..) | Kind::Property(..) => None,
        }
    }

    fn needs_board(&self) -> bool {
        matches!(
            self.0,
            Kind::Named(_, Source::Captures) | Kind::Property(_, Some(Source::Captures))
        )
    }
}

fn is_property_of_game(name: &str) -> bool {
    let role = lookup(name.as_bytes()).map(|property| property.role());
    matches!(role, Some(Role::Root | Role::GameInfo))
        || PRIVATE_INFORMATION.contains(&name)
        || Field::all().any(|field| field.name().eq_ignore_ascii_case(name))
}

impl FromStr for MoveField {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let (name, named) = (name.trim(), named::find(name.trim()));
        if is_property_name(name) && !is_property_of_game(name) {
            let stand_in = named.map(|(_, source, _)| source);
            return Ok(Self(Kind::Property(name.into(), stand_in)));
        }
        if let Some((name, source, _)) = named {
            return Ok(Self(Kind::Named(name, source)));
        }
        name.parse().map(Kind::OfGame).map(Self).map_err(|_| {
            let of_game: Vec<_> = Field::all().map(|it| it.name().to_owned()).collect();
            let names = [FIELDS.map(|(name, ..)| name).join(", "), of_game.join(", ")].join(", ");
            ParseError::expected(
                format_args!("an upper-case property, such as BL, or one of {names}"),
                name,
            )
        })
    }
}

impl fmt::Debug for MoveField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MoveField").field(&self.name()).finish()
    }
}
