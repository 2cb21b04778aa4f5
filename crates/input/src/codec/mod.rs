//! The compression methods, behind one interface.
//!
//! The libraries' own `Read` adapters are not used, because they lose games: a call that meets
//! damage drops all that it has decoded, which is up to a buffer of intact games, and with xz or
//! bzip2 a flipped bit in the trailer can cost the whole of a small file. The low-level interfaces
//! say how far they came.

pub(crate) mod bzip2;
pub(crate) mod checked;
pub(crate) mod compression;
pub(crate) mod decoding;
pub(crate) mod deflate;
pub(crate) mod lzma;
pub(crate) mod step;
pub(crate) mod zstd;
