//! What the properties of a game of Go do, and how their values are written.

pub(crate) mod action;
pub(crate) mod blank;
pub(crate) mod column;
pub(crate) mod effect;
pub(crate) mod information;
pub(crate) mod label;
pub(crate) mod line;
pub(crate) mod main_line;
pub(crate) mod markup;
pub(crate) mod moves;
pub(crate) mod names;
pub(crate) mod points;
pub(crate) mod restrictions;
