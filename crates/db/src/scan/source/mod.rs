//! Where games come from: the inputs, their bytes, and what they have shown of their charsets.

pub(crate) mod evidence;
pub(super) mod origin;
pub(crate) mod parts;
pub(crate) mod piece;
pub(super) mod plain;
pub(crate) mod utf16;
