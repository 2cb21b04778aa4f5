//! The arguments that the commands share.

pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod path;
mod pattern;
mod selection;
pub(crate) mod sort;
