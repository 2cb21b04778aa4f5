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

mod events;
mod json;
mod sgf;

pub use events::events;
pub use json::{json, nested_json};
pub use sgf::{Tidy, original};
