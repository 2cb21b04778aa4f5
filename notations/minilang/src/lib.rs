//! Three small languages, each with a zero-copy lexer and an LL(1) parser.
//!
//! | Module | Language |
//! |---|---|
//! | [`maraffone`] | Records of a card game, and the referee that scores them |
//! | [`memoryplus`] | The commands of a pairs game, and the game |
//! | [`assign`] | Lines such as `title = "Blue = Green"` |
//!
//! All three skip a byte order mark, take LF, CRLF or CR as a line end, and report an [`Error`]:
//!
//! ```
//! let error = kifu_minilang::memoryplus::parse("choose a1 b2").unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "line 1, column 11: expected `-` or `help`, found `b2`"
//! );
//! ```

pub mod assign;
#[cfg(feature = "cli")]
pub mod cli;
pub mod maraffone;
pub mod memoryplus;

mod cursor;
mod decode;
mod error;
mod lookahead;
mod outline;

pub use decode::decode;
pub use error::{Error, ErrorKind};
