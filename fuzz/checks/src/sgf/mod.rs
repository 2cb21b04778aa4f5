//! The checks of the SGF library. Its own tests include this module, to replay the seeds and to
//! run the same checks on generated input.

pub mod chunks;
pub mod damage;
pub mod edit;
pub mod frame;
mod generate;
mod model;
mod observe;
pub mod parse;
pub mod recover;
pub mod roundtrip;
