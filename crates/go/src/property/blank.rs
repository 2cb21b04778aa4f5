//! Values that say nothing.

use kifu::Value;

/// Programs write `KM[]` or `PB[ ]` for what they do not know.
pub(crate) fn is_blank(value: Value<'_>) -> bool {
    value.raw().trim_ascii().is_empty()
}
