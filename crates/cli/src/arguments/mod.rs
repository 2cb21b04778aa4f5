//! The arguments that the commands share.

pub(crate) mod input;
pub(crate) mod output;
mod pattern;
mod selection;
pub(crate) mod sort;
