//! Quoted assignments, one to a line. Values stay exactly as written, quotes included.
//!
//! ```
//! let document = kifu_minilang::assign::parse("title=\"Blue = Green\"\r\n").unwrap();
//! let first = document.assignments().next().unwrap();
//! assert_eq!((first.key(), first.raw_value()), ("title", "\"Blue = Green\""));
//! assert_eq!(document.to_string(), "title = \"Blue = Green\"\n");
//! ```

mod document;
mod lex;
mod parse;

pub use document::{Assignment, Document};
pub use parse::parse;
