//! The arguments that the commands share.

pub(crate) mod input;
pub(crate) mod output;
mod selection;
pub(crate) mod sort;
