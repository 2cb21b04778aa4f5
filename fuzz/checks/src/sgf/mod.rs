//! The checks of the SGF library, for the fuzz targets and for the tests of this crate.

pub mod chunks;
pub mod damage;
pub mod edit;
pub mod frame;
mod generate;
pub mod main_line;
mod model;
mod observe;
pub mod parse;
pub mod recover;
pub mod roundtrip;
