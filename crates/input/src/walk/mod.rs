//! Paths and folders, expanded into files in sorted order.

pub(crate) mod entries;
pub(crate) mod entry;
mod folder;
