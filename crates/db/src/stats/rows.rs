//! The labels of a distribution's rows, and their order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub(super) const UNKNOWN: &str = "unknown";

pub(super) fn by_count(rows: impl Iterator<Item = (String, u64)>) -> Vec<(String, u64)> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_cached_key(|(label, count)| (Reverse(*count), label.clone()));
    rows
}

/// The earliest first, and the games of no known year last.
pub(super) fn by_year<T: Copy>(years: &BTreeMap<Option<u16>, T>) -> Vec<(String, T)> {
    let known_first = years.range(Some(0)..).chain(years.get_key_value(&None));
    known_first.map(labelled).collect()
}

pub(super) fn labelled<K: ToString, T: Copy>((key, value): (&Option<K>, &T)) -> (String, T) {
    let label = key.as_ref().map(K::to_string);
    (label.unwrap_or_else(|| UNKNOWN.to_owned()), *value)
}
