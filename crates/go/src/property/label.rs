//! The values of `LB`.

use std::fmt;

use kifu::{Value, ValueBuf};

use super::points::labelled_point;
use crate::board::point::Point;
use crate::text::pad;

/// Text on a point. It displays as `pd:text`, with no escapes.
///
/// ```
/// let label = kifu_go::Label::from_value(kifu::Value::literal("pd:A")).unwrap();
/// assert_eq!(label.text(), "A");
/// assert_eq!(kifu_go::Label::new(label.point(), "B").to_string(), "pd:B");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    point: Point,
    text: String,
}

impl Label {
    /// The label with this text on this point.
    pub fn new(point: Point, text: impl Into<String>) -> Label {
        let text = text.into();
        Label { point, text }
    }

    /// Reads a value of `LB`.
    pub fn from_value(value: Value<'_>) -> Option<Label> {
        let point = labelled_point(value.raw())?;
        Some(Label::new(point, value.simple_text().split_once(':')?.1))
    }

    /// Where it stands.
    pub fn point(&self) -> Point {
        self.point
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}:{}", self.point, self.text))
    }
}

impl From<Label> for ValueBuf {
    fn from(label: Label) -> ValueBuf {
        ValueBuf::from_halves(label.point, label.text)
    }
}
