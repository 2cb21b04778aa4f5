//! The names of fields, as users type them.

/// Users also type `Date` and `black-rank`.
pub(super) fn spelt_as_field(name: &str) -> String {
    name.to_lowercase().replace(['-', ' '], "_")
}

pub(super) fn is_property_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase())
}
