//! Taking the layers off an input, one at a time, until plain streams are left.

mod format;
mod gathered;
pub(crate) mod reader;
pub(crate) mod stream;
pub(crate) mod unpacker;
