//! Taking the layers off an input, one at a time, until plain streams are left.

mod content;
mod gathered;
pub(crate) mod reader;
pub(crate) mod stream;
pub(crate) mod unpacker;
