//! An order of games, as keys whose bytes compare in that order.

use std::str::FromStr;

use crate::error::ParseError;
use crate::field::Field;
use crate::field::cell::Cell;
use crate::record::Record;

// What a field's part of a key starts with. Sorting downwards inverts all that follows `PRESENT`.
const PRESENT: u8 = 0;
const MISSING: u8 = 1;
const NUMBER: u8 = 0;
const TEXT: u8 = 1;

/// The fields to sort games by. It parses from their names with commas between, where a `-` in
/// front sorts downwards: `-black_rank,date`. The default is the order of the input.
#[derive(Clone, Debug, Default)]
pub struct Order(Vec<SortField>);

#[derive(Clone, Debug)]
struct SortField {
    field: Field,
    is_descending: bool,
}

impl Order {
    /// Lets `other` decide among the games that are equal in this order.
    #[must_use]
    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The fields, the first of which decides most.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().map(|sorted| &sorted.field)
    }

    pub(crate) fn append_key(&self, record: &Record<'_>, key: &mut Vec<u8>) {
        for sorted in &self.0 {
            let start = key.len();
            key.push(PRESENT);
            match record.field(&sorted.field) {
                Cell::Integer(integer) => key.extend((integer ^ i64::MIN).to_be_bytes()),
                Cell::Real(real) => append_real(real, key),
                Cell::Boolean(boolean) => key.push(boolean.into()),
                Cell::Text(text) if !text.trim().is_empty() => {
                    append_typed(sorted.field.name(), &text, key);
                }
                Cell::Text(_) | Cell::Null => key[start] = MISSING,
            }
            if sorted.is_descending {
                key[start + 1..].iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
    }
}

/// A date needs no case of its own, since its text sorts rightly.
fn append_typed(field: &str, text: &str, key: &mut Vec<u8>) {
    match (field, text.split_once('+')) {
        ("black_rank" | "white_rank", _) => key.extend(strength(text)),
        ("result", Some((winner, margin))) => {
            append_text(winner, key);
            append_number_or_text(margin, key);
        }
        // A property, such as the round `RO[10]`.
        _ if field.bytes().all(|byte| byte.is_ascii_uppercase()) => {
            append_number_or_text(text, key);
        }
        _ => append_text(text, key),
    }
}

/// The rank is written as the field gives it: `12k`, `5d` or `9p`.
fn strength(rank: &str) -> [u8; 2] {
    let digits = rank.trim_end_matches(char::is_alphabetic);
    let number: u8 = digits.parse().unwrap_or(0);
    match &rank[digits.len()..] {
        "k" => [0, !number],
        "d" => [1, number],
        _ => [2, number],
    }
}

fn append_number_or_text(text: &str, key: &mut Vec<u8>) {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => {
            key.push(NUMBER);
            append_real(number, key);
        }
        _ => {
            key.push(TEXT);
            append_text(text, key);
        }
    }
}

fn append_real(real: f64, key: &mut Vec<u8>) {
    // The sum makes -0 into 0.
    let bits = (real + 0.0).to_bits();
    let ordered = if real < 0.0 { !bits } else { bits | 1 << 63 };
    key.extend(ordered.to_be_bytes());
}

/// UTF-8 has no byte 255, so adding 1 leaves 0 to mark the end.
fn append_text(text: &str, key: &mut Vec<u8>) {
    key.extend(text.bytes().map(|byte| byte + 1));
    key.push(0);
}

impl FromStr for Order {
    type Err = ParseError;

    fn from_str(names: &str) -> Result<Self, ParseError> {
        let parse = |name: &str| {
            let descending = name.trim().strip_prefix('-');
            let field = descending.unwrap_or(name).parse().map_err(|error| {
                ParseError::new(format_args!("{error}; to sort downwards, write -FIELD"))
            })?;
            Ok(SortField {
                field,
                is_descending: descending.is_some(),
            })
        };
        names
            .split(',')
            .map(parse)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
