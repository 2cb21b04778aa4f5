//! Files, folders, archives and standard input as named byte streams.
//!
//! The crate reads tar, zip and 7z archives and gzip, bzip2, xz and zstd streams, nested in any
//! order, without unpacking them to disk. It knows nothing of what the streams hold: the caller
//! names the file extensions that it wants.
//!
//! The work has two levels, so that it can be shared among threads:
//!
//! 1. [`Entries`] expands paths into files, in sorted order, without opening them.
//! 2. A [`Reader`] opens one [`Entry`] and shows a visitor each [`Stream`] in it.
//!
//! ```
//! use std::{io, ops::ControlFlow};
//! use kifu_input::{Entries, Options, Reader};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::fs::write(folder.path().join("a.sgf"), "(;B[pd])")?;
//! # std::fs::write(folder.path().join("notes.txt"), "passed over")?;
//! let options = Options::new(["sgf", "sgfs"]);
//! let mut reader = Reader::new(&options);
//! let mut total = 0;
//! for entry in Entries::new([&folder], &options) {
//!     let _ = reader.read(&entry?, |stream| {
//!         match stream.map(|mut stream| io::copy(&mut stream, &mut io::sink())) {
//!             Ok(Ok(size)) => total += size,
//!             Ok(Err(error)) => eprintln!("{error}"),
//!             Err(error) => eprintln!("{error}"),
//!         }
//!         ControlFlow::<()>::Continue(())
//!     });
//! }
//! assert_eq!(total, 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Damage costs as little as the format allows. The bytes before a fault are delivered first, then
//! the fault is reported once, and reading goes on with whatever can still be reached.
//!
//! [`Options::threads`] lets more threads unpack a single bzip2, xz or zip file.
//!
//! Data may ask for a window of up to 2 GiB, as `zstd --long=31` does, and a larger one is
//! [`ErrorKind::Unsupported`].

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// A module imports only from those in the groups above its own.
mod error;
mod extension;
mod names;
mod threads;

mod member;

mod options;
mod source;

mod codec;
mod walk;

mod archive;

mod unpack;

pub use error::{Error, ErrorKind};
pub use member::split_member;
pub use options::Options;
pub use unpack::reader::Reader;
pub use unpack::stream::Stream;
pub use unpack::unpacker::MAX_DEPTH;
pub use walk::entries::Entries;
pub use walk::entry::Entry;
pub use walk::external::External;

/// What kifu's other crates need of this one, and its users do not.
#[doc(hidden)]
pub mod internal {
    pub use crate::extension::{has_extension, split_part};
    pub use crate::source::buffer::ReadWith;
}
