//! A game as SGF, JSON or a list of events, appended to its output in a [`Scan`](crate::Scan).
//!
//! Each ends its game with a line break, and none recurses. Those that take an arena reset it.
//!
//! ```
//! use kifu_db::{Record, encode};
//!
//! let game = kifu::games(b"(;PB[Ann];B[pd])").next().unwrap()?;
//! let mut output = Vec::new();
//! encode::nested_json(&mut kifu::Arena::new(), &Record::new("a.sgf", game), &mut output)?;
//! assert!(output.starts_with(br#"{"properties":{"PB":["Ann"]},"children":[{"#));
//! # Ok::<(), kifu::Error>(())
//! ```

mod dump;
mod events;
mod json;
mod merge;
pub(crate) mod original;
mod tidy;

pub use dump::{Dump, HugeGame};
pub use events::events;
pub use json::{json, nested_json};
pub use original::original;
pub use tidy::Tidy;
