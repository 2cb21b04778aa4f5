//! Stored bytes: buffered, in any order, and counted.

pub(crate) mod buffer;
pub(crate) mod meter;
pub(crate) mod volume;
