//! The ways to read: games from a slice, from a stream or from bytes that are pushed, and then each
//! game's events and repairs.

#[cfg(feature = "charsets")]
pub(crate) mod detector;
pub(crate) mod events;
pub(crate) mod game;
mod lexing;
pub(crate) mod main_line;
pub(crate) mod mark;
pub(crate) mod options;
pub(crate) mod push;
mod repairs;
pub(crate) mod slice;
pub(crate) mod stream;
mod utf16;
