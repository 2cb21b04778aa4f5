//! Clocks: a game's time control, and the time of each move.

mod control;
mod nodes;
pub(crate) mod overtime;
mod player;
pub(crate) mod times;
mod unnamed;
