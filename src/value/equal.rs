//! Equality that knows a value's property: `C[a\:b]` is `C[a:b]`, but `AP[a\:b]` is not `AP[a:b]`.

use super::Value;
use super::event::{Event, Ident};
use super::properties::{self, ValueType};

/// Whether two values of the property `name` mean the same.
pub(crate) fn same_value(name: Ident<'_>, one: Value<'_>, other: Value<'_>) -> bool {
    one == other && (one.compose() == other.compose() || !is_composed(name))
}

/// Whether two runs of events are the same, with values compared as by [`same_value`].
pub(crate) fn same_events<'a, 'b>(
    one: impl IntoIterator<Item = Event<'a>>,
    other: impl IntoIterator<Item = Event<'b>>,
) -> bool {
    let (mut other, mut name) = (other.into_iter(), None);
    let is_next = |event| match (event, other.next()) {
        (Event::Value(one), Some(Event::Value(other))) => {
            name.is_some_and(|name| same_value(name, one, other))
        }
        (Event::Property(one), Some(Event::Property(other))) => *name.insert(one) == other,
        (one, other) => Some(one) == other,
    };
    one.into_iter().all(is_next) && other.next().is_none()
}

/// Whether a `:` divides the property's values. In a list of points it makes a rectangle.
fn is_composed(name: Ident<'_>) -> bool {
    use ValueType::{Application, Figure, Label, Point, PointPair, Size, Stone};
    properties::lookup(&name.name_bytes()).is_some_and(|property| {
        matches!(
            property.value_type(),
            Application | Figure | Label | Point | PointPair | Size | Stone
        )
    })
}
