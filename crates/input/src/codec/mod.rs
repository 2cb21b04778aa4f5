//! The compression methods, behind one interface.
//!
//! The libraries' own `Read` adapters are not used, because they lose games. A call that meets
//! damage drops all that it has decoded: those of gzip, bzip2, xz and zstd each lose up to a buffer
//! of intact data, which is about 90 games. The low-level interfaces say how far they came.

pub(crate) mod bzip2;
pub(crate) mod checked;
pub(crate) mod compression;
pub(crate) mod decoding;
pub(crate) mod deflate;
pub(crate) mod lzma;
pub(crate) mod step;
pub(crate) mod zstd;
