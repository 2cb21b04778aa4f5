//! Playing by hand: a board that takes moves one at a time, and a cursor that takes them from a
//! game's nodes.

pub(crate) mod cursor;
mod editing;
pub(crate) mod goban;
pub(crate) mod nodes;
pub(crate) mod path;
