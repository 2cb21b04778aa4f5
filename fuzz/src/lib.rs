//! What each fuzz target asserts. Every module has a `check(&[u8])`, which the tests of the crate
//! that it covers also call, on the seeds in `fuzz/seeds`.

pub mod assign;
pub mod input;
pub mod maraffone;
pub mod memoryplus;
pub mod pgn;
pub mod replay;
pub mod sgf;
