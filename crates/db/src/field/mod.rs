//! The columns of a table of games: their names, types and values.

mod annotations;
pub(crate) mod cell;
pub(crate) mod moves;
mod name;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use self::annotations::{comments, variations};
use self::cell::{Cell, FieldType, letter, shown};
use self::name::{is_property_name, spelt_as_field};
use crate::error::ParseError;
use crate::record::Record;

/// A column of a table of games. It parses from its name.
///
/// [`Field::all`] lists the named fields. An upper-case name, such as `KM`, is the text of that
/// property as written, in the nodes up to the first move's; commas join several values. If a
/// named field is spelt so, as in `DATE`, a game with no such property gives that field as text.
///
/// ```
/// use kifu_db::{Cell, Field, FieldType, Record};
///
/// let game = kifu::games(b"(;KM[650];B[pd])").next().unwrap()?;
/// let record = Record::new("a.sgf", game);
/// let komi: Field = "komi".parse()?;
/// assert_eq!(komi.field_type(), FieldType::Real);
/// assert_eq!(record.field(&komi), Cell::Real(6.5));
/// assert_eq!(record.field(&"KM".parse()?), Cell::Text("650".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Field(Kind);

#[derive(Clone)]
enum Kind {
    Named(&'static str, Getter),
    /// With the named field that stands in for it, if there is one.
    Property(Box<str>, Option<Getter>),
}

#[derive(Clone, Copy)]
enum Getter {
    Text(for<'a> fn(&Record<'a>) -> Option<Cow<'a, str>>),
    Integer(fn(&Record<'_>) -> Option<i64>),
    Real(fn(&Record<'_>) -> Option<f64>),
    Boolean(fn(&Record<'_>) -> Option<bool>),
}

use Getter::{Boolean, Integer, Real, Text};

/// The one field that is known only once the game has been selected.
pub(crate) const MATCHED_AT: &str = "matched_at";

#[rustfmt::skip]
const FIELDS: [(&str, Getter); 33] = [
    ("source", Text(|r| Some(r.source().into()))),
    ("game", Integer(|r| r.game().number().try_into().ok())),
    ("offset", Integer(|r| r.game().offset().try_into().ok())),
    ("black", Text(|r| r.header()?.black())),
    ("white", Text(|r| r.header()?.white())),
    ("black_rank", Text(|r| r.header()?.black_rank().map(shown))),
    ("white_rank", Text(|r| r.header()?.white_rank().map(shown))),
    ("black_strength", Integer(|r| Some(r.header()?.black_rank()?.strength().into()))),
    ("white_strength", Integer(|r| Some(r.header()?.white_rank()?.strength().into()))),
    ("event", Text(|r| r.header()?.event())),
    ("ranked", Boolean(|r| r.header()?.is_ranked())),
    ("rules", Text(|r| r.header()?.rules())),
    ("ruleset", Text(|r| r.header()?.ruleset().map(shown))),
    ("date", Text(|r| r.header()?.date().map(shown))),
    ("year", Integer(|r| Some(r.header()?.date()?.year().into()))),
    ("result", Text(|r| r.header()?.result().map(shown))),
    ("winner", Text(|r| r.header()?.winner().map(letter))),
    ("komi", Real(|r| r.header()?.komi())),
    ("handicap", Integer(|r| r.header()?.handicap().map(i64::from))),
    ("size", Integer(|r| r.header()?.size()?.side().map(i64::from))),
    ("width", Integer(|r| Some(r.header()?.size()?.width().into()))),
    ("height", Integer(|r| Some(r.header()?.size()?.height().into()))),
    ("main_time", Real(|r| r.header()?.main_time())),
    ("overtime", Text(|r| Some(shown(r.header()?.overtime()?.kind())))),
    ("periods", Integer(|r| r.header()?.overtime()?.periods().map(i64::from))),
    ("period_time", Real(|r| r.header()?.overtime()?.period_time())),
    ("moves", Integer(|r| r.counts().ok()?.moves().try_into().ok())),
    ("nodes", Integer(|r| r.counts().ok()?.nodes().try_into().ok())),
    ("comments", Integer(|r| r.header().and(comments(r.whole()).try_into().ok()))),
    ("variations", Integer(|r| r.header().and(variations(r.whole()).try_into().ok()))),
    ("position", Text(|r| r.position().map(Cow::Owned))),
    ("fingerprint", Text(|r| r.fingerprint().map(shown))),
    (MATCHED_AT, Integer(|r| r.matched_at().map(i64::from))),
];

#[rustfmt::skip]
const DEFAULTS: [&str; 12] = [
    "source", "game", "date", "black", "black_rank", "white", "white_rank",
    "result", "komi", "handicap", "size", "moves",
];

impl Field {
    /// Every field that has a name of its own.
    pub fn all() -> impl Iterator<Item = Self> {
        FIELDS
            .into_iter()
            .map(|(name, getter)| Self(Kind::Named(name, getter)))
    }

    /// The fields that `kifu list` gives unless it is asked for others.
    pub fn defaults() -> Vec<Self> {
        DEFAULTS.into_iter().flat_map(str::parse).collect()
    }

    /// The name that it parses from.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::Named(name, _) => name,
            Kind::Property(name, _) => name,
        }
    }

    /// The type of its cells.
    pub fn field_type(&self) -> FieldType {
        match self.0 {
            Kind::Named(_, Text(_)) | Kind::Property(..) => FieldType::Text,
            Kind::Named(_, Integer(_)) => FieldType::Integer,
            Kind::Named(_, Real(_)) => FieldType::Real,
            Kind::Named(_, Boolean(_)) => FieldType::Boolean,
        }
    }
}

impl<'a> Record<'a> {
    /// The value of a field, which is null if it cannot be had.
    #[inline]
    pub fn field(&self, field: &Field) -> Cell<'a> {
        let cell = match &field.0 {
            Kind::Named(_, getter) => getter.read(self),
            Kind::Property(name, stand_in) => property(self, name)
                .or_else(|| (*stand_in)?.read(self).map(shown))
                .map(Cell::Text),
        };
        cell.unwrap_or(Cell::Null)
    }
}

impl Getter {
    #[inline]
    fn read<'a>(self, record: &Record<'a>) -> Option<Cell<'a>> {
        match self {
            Text(get) => get(record).map(Cell::Text),
            Integer(get) => get(record).map(Cell::Integer),
            Real(get) => get(record).map(Cell::Real),
            Boolean(get) => get(record).map(Cell::Boolean),
        }
    }
}

fn property<'a>(record: &Record<'a>, name: &str) -> Option<Cow<'a, str>> {
    let texts = record.header()?.values(name).map(|value| value.text());
    texts.reduce(|mut joined, text| {
        joined.to_mut().extend([",", &text]);
        joined
    })
}

impl FromStr for Field {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let name = name.trim();
        let spelt = spelt_as_field(name);
        let named = FIELDS.into_iter().find(|(known, _)| *known == spelt);
        if is_property_name(name) {
            let stand_in = named.map(|(_, getter)| getter);
            return Ok(Self(Kind::Property(name.into(), stand_in)));
        }
        if let Some((name, getter)) = named {
            return Ok(Self(Kind::Named(name, getter)));
        }
        if moves::named::find(name).is_some() {
            return Err(ParseError::new(format_args!(
                "{name} is a field of a move, and not of a game; it can only be a column of \
                 `list --per-move`, or of a table with per_move=True"
            )));
        }
        let names = FIELDS.map(|(name, _)| name).join(", ");
        Err(ParseError::expected(
            format_args!("an upper-case property, such as KM, or one of {names}"),
            name,
        ))
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Field {}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.name()).finish()
    }
}
