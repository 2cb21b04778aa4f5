//! Converts the game records of Tygem (GIB), WBaduk (NGF), Pandanet (UGF, UGI) and OGS (JSON) to
//! SGF. For a dump of OGS, which is too large for [`convert`], there is [`OgsReader`].
//!
//! ```
//! use kifu_go::records::{self, Format};
//!
//! let ugf = b"[Header]\nSize=9\nHdcp=0,6.50\nPlayerB=Ann,3k\n[Data]\nEE,B1,1,0\nYA,W1,2,0\n";
//! let format = Format::from_start(ugf).unwrap();
//! for record in records::convert(ugf, format, None) {
//!     let sgf = "(;GM[1]FF[4]CA[UTF-8]SZ[9]PB[Ann]BR[3k]KM[6.5]\n;B[ee];W[])\n";
//!     assert_eq!(record?.sgf(), sgf);
//! }
//! # Ok::<(), records::Error>(())
//! ```

mod charset;
mod convert;
mod converted;
pub(crate) mod error;
mod format;
mod gib;
mod header;
pub(crate) mod joined;
mod line;
mod ngf;
mod ogs;
mod record;
mod start;
mod tree;
mod ugf;

pub use convert::{Part, SgfPart, convert, parts};
pub use converted::{Converted, MAX_LEN};
pub use error::{Error, Warning};
pub use format::Format;
pub use ogs::frame::{OgsReader, OgsRecord};
