//! What each fuzz target asserts. Every module has a `check(&[u8])`, which the tests also call, on
//! generated input and on the target's [`seeds`].

#[cfg(feature = "minilang")]
pub mod assign;
#[cfg(feature = "db")]
pub mod collection;
#[cfg(feature = "db")]
pub mod condition;
#[cfg(feature = "go")]
mod cursor;
#[cfg(feature = "go")]
pub mod evaluation;
#[cfg(feature = "go")]
pub mod goban;
#[cfg(feature = "input")]
pub mod input;
#[cfg(feature = "minilang")]
pub mod maraffone;
#[cfg(feature = "minilang")]
pub mod memoryplus;
#[cfg(feature = "db")]
pub mod name;
#[cfg(feature = "go")]
pub mod pattern;
#[cfg(feature = "chess")]
pub mod pgn;
#[cfg(feature = "go")]
mod planes;
#[cfg(feature = "explore")]
pub mod query;
#[cfg(feature = "go")]
pub mod records;
#[cfg(feature = "go")]
pub mod replay;
#[cfg(feature = "db")]
pub mod rewrite;
#[cfg(feature = "sgf")]
pub mod sgf;
#[cfg(feature = "db")]
pub mod table;
#[cfg(feature = "go")]
pub mod trees;

use std::fs;
use std::path::Path;

/// The bytes of each file in `fuzz/seeds/TARGET`. Panics if there is none.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../seeds");
    let files = folder.join(target).read_dir().unwrap();
    let seeds: Vec<_> = files
        .map(|file| fs::read(file.unwrap().path()).unwrap())
        .collect();
    assert!(!seeds.is_empty(), "{target} has no seeds");
    seeds
}
