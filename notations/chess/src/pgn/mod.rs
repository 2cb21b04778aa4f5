//! Portable Game Notation.
//!
//! Bytes flow through `frame` (where a game ends), `game` or `stream` (one game at a time) and
//! `read` (its events) to `replay` and `write`. `scan` holds the rules that `frame` and `read`
//! must agree on.

pub(crate) mod event;
mod frame;
pub(crate) mod game;
mod lines;
pub(crate) mod place;
pub(crate) mod read;
pub(crate) mod replay;
mod scan;
mod search;
mod spelling;
pub(crate) mod stream;
pub(crate) mod text;
pub(crate) mod write;
