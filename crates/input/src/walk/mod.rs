//! Paths and folders, expanded into files in sorted order.

pub(crate) mod entries;
pub(crate) mod entry;
pub(crate) mod external;
mod folder;
