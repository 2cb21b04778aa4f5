//! A condition as people type it: `EV~Meijin`, `main_time>=10m`, `overtime=fischer`.

use std::str::FromStr;

use kifu_go::Rank;
use kifu_go::internal::whole;
use kifu_output::printable;
use regex::Regex;

use super::{Condition, Test, Wanted};
use crate::error::ParseError;
use crate::field::Field;
use crate::field::cell::FieldType;
use crate::select::parse::{colour, overtime, plain, ranks, result, ruleset, switch};
use crate::select::range::Range;

#[derive(Clone, Copy)]
enum Operator {
    Matches(Wanted),
    Equals(Wanted),
    /// With its spelling in a [`Range`].
    Orders(&'static str),
}

use Operator::{Equals, Matches, Orders};
use Wanted::{KnownAndAllFail, NonePasses, OnePasses};

/// Of two that start alike, the longer comes first.
#[rustfmt::skip]
const OPERATORS: [(&str, Operator); 16] = [
    ("~", Matches(OnePasses)), ("=~", Matches(OnePasses)), ("!~", Matches(NonePasses)),
    (">=", Orders(">=")), ("=>", Orders(">=")), ("≥", Orders(">=")),
    ("<=", Orders("<=")), ("=<", Orders("<=")), ("≤", Orders("<=")),
    ("!=", Equals(KnownAndAllFail)), ("<>", Equals(KnownAndAllFail)), ("≠", Equals(KnownAndAllFail)),
    ("==", Equals(OnePasses)), ("=", Equals(OnePasses)), (">", Orders(">")), ("<", Orders("<")),
];

const FORMS: &str =
    "NAME~REGEX or a comparison, such as 'EV~Meijin' or 'main_time>=600' (in quotes for a shell)";

impl FromStr for Condition {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // An expression or a text must stay as it was typed, but all else may be in full width.
        let narrow = plain(text);
        let (name, operator, value) = match (split(text), split(&narrow)) {
            (Some(typed @ (_, Matches(_), _)), _) | (_, Some(typed)) => typed,
            _ => return Err(ParseError::expected(FORMS, text)),
        };
        let mut fields = fields(name)?;
        let (test, wanted) = match operator {
            Matches(wanted) => (Test::Text(regex(value)?), wanted),
            Equals(wanted) => {
                let typed = split(text).filter(|typed| typed.0 == name);
                let typed = typed.map_or(value, |typed| typed.2);
                (comparison(&mut fields[0], "", typed)?, wanted)
            }
            Orders(sign) => (comparison(&mut fields[0], sign, value)?, OnePasses),
        };
        Ok(Self {
            subjects: fields.into_iter().map(Into::into).collect(),
            test,
            wanted,
        })
    }
}

/// At the first operator.
fn split(text: &str) -> Option<(&str, Operator, &str)> {
    text.char_indices().find_map(|(at, _)| {
        let mut operators = OPERATORS.into_iter();
        operators.find_map(|(sign, operator)| {
            Some((text[..at].trim(), operator, text[at..].strip_prefix(sign)?))
        })
    })
}

/// At least one.
fn fields(name: &str) -> Result<Vec<Field>, ParseError> {
    if !name.eq_ignore_ascii_case("player") {
        return Ok(vec![name.parse()?]);
    }
    // In capitals it may also be a property.
    let names = ["black", "white", name].into_iter();
    Ok(names.flat_map(str::parse).collect())
}

/// `sign` is empty for equality. The field becomes the one that has the values to compare: `YEAR`
/// is `year`, and a rank is its strength.
fn comparison(field: &mut Field, sign: &str, value: &str) -> Result<Test, ParseError> {
    let value = unquoted(value.trim());
    let (name, text) = (
        field.name().to_lowercase(),
        format!("{sign}{}", plain(value)),
    );
    let Ok(named) = name.parse::<Field>() else {
        return of_property(field.name(), sign, value, &text);
    };
    *field = name.replace("_rank", "_strength").parse()?;
    let strengths = || Ok(ranks(&text)?.map(|rank: Rank| rank.strength().into()));
    let numbers =
        |example, read: fn(&str) -> _| Range::parse(&text, example, read)?.in_order(&text);
    let range = match (&*name, named.field_type()) {
        ("black_rank" | "white_rank", _) => strengths(),
        ("black_strength" | "white_strength", _) => {
            numbers("30..38", whole::number).or_else(|_| strengths())
        }
        ("main_time" | "period_time", _) => numbers("600..1800 or 10m..1h", whole::seconds),
        (_, FieldType::Integer | FieldType::Real) => numbers("5..9", whole::number),
        ("date", _) => Err(ParseError::new(
            "to compare dates, use year, or since and until",
        )),
        (_, kind) if sign.is_empty() => return equal_to(&as_listed(&name, kind, value)?),
        _ => Err(ParseError::new(format_args!(
            "{name} is no number, so it takes =, !=, ~ or !~, and not {sign}"
        ))),
    };
    range.map(Test::Number)
}

/// A field's own spelling of a value. One that the field cannot have is refused, since no game would
/// equal it and every game would differ from it.
fn as_listed(name: &str, kind: FieldType, value: &str) -> Result<String, ParseError> {
    let text = plain(value);
    Ok(match (name, kind) {
        ("winner", _) => colour(&text)?.to_string(),
        ("result", _) => result(&text)?.to_string(),
        ("ruleset", _) => ruleset(&text)?.to_string(),
        ("overtime", _) => overtime(&text)?.to_string(),
        (_, FieldType::Boolean) => switch(&text)?.to_string(),
        _ => value.to_owned(),
    })
}

/// A property has no type, so the value decides. `DT=2015-06` is text, and no range.
fn of_property(name: &str, sign: &str, value: &str, text: &str) -> Result<Test, ParseError> {
    let may_be_range = !sign.is_empty() || text.contains("..") || whole::number(text).is_some();
    match Range::parse(text, "5..9", whole::number) {
        Ok(range) if may_be_range => range.in_order(text).map(Test::Number),
        _ if sign.is_empty() => equal_to(value),
        _ => Err(ParseError::expected(
            format_args!("a number to compare the property {name} with"),
            value,
        )),
    }
}

/// As in SQL: `overtime='fischer'`.
fn unquoted(value: &str) -> &str {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}

/// All of a text, but for letter case and the spaces around it.
fn equal_to(value: &str) -> Result<Test, ParseError> {
    regex(&format!(r"(?i)^\s*{}\s*$", regex::escape(value))).map(Test::Text)
}

/// The text of a `regex::Error` draws the pattern on several lines. Its parser has the bare cause.
fn regex(pattern: &str) -> Result<Regex, ParseError> {
    Regex::new(pattern).map_err(|error| {
        let cause = match regex_syntax::parse(pattern) {
            Err(regex_syntax::Error::Parse(error)) => error.kind().to_string(),
            Err(regex_syntax::Error::Translate(error)) => error.kind().to_string(),
            _ => error.to_string(),
        };
        let pattern = printable(pattern);
        ParseError::new(format_args!(
            "{cause} in the regular expression '{pattern}'"
        ))
    })
}
