//! From one game's bytes to its events.
//!
//! `recover` is the grammar, with every way to recover from a fault. Nearly all games have no
//! fault, and the framer proves that while it looks for their end. For those, `shortcut` gives the
//! same events without checking anything a second time.

pub(crate) mod ahead;
mod bracket;
pub(crate) mod moves;
pub(crate) mod recover;
pub(crate) mod shortcut;
pub(crate) mod unclosed;
pub(crate) mod vector;
