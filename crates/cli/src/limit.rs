//! The limit of the commands that hold all of a node's values at once.

use kifu_db::Field;
pub(crate) use kifu_db::check_nodes;

/// Whether reading these fields calls for [`check_nodes`].
pub(crate) fn hold_nodes<'a>(mut fields: impl Iterator<Item = &'a Field>) -> bool {
    fields.any(|field| field.name().eq_ignore_ascii_case("fingerprint"))
}
