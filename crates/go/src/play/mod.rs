//! Playing by hand: a board that takes moves one at a time, and a cursor that takes them from a
//! game's nodes.

pub(crate) mod goban;
