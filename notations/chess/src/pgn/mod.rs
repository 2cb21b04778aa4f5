//! Portable Game Notation.
//!
//! Bytes flow through `frame` (where a game ends), `games` or `stream` (one game at a time) and
//! `read` (its events) to `replay` and `write`. `extent` holds the rules that `frame` and `read`
//! must agree on, and `repair` those for text that is not quite PGN.

pub(crate) mod event;
mod extent;
mod frame;
pub(crate) mod game;
pub(crate) mod games;
pub(crate) mod glyph;
mod lines;
pub(crate) mod outcome;
pub(crate) mod read;
mod repair;
pub(crate) mod replay;
mod search;
mod spelling;
pub(crate) mod stream;
mod word;
pub(crate) mod write;
