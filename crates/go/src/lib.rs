//! Go on top of the [`kifu`] SGF parser. Everything here reads a game's events directly, builds
//! no tree, and allocates nothing per move.
//!
//! | To | Use |
//! |---|---|
//! | read players, ranks, date, result and komi | [`GameInfo`] |
//! | count moves and nodes | [`Counts`] |
//! | list the main line's moves | [`moves`] |
//! | get positions, captures and legality | [`Replay`] |
//! | find what breaks the rules of FF\[4\] or Go | [`Checker`] |
//! | find copies of a game | [`Fingerprinter`] |
//! | draw a position as text or SVG | [`Diagram`] |
//!
//! ```
//! use kifu_go::{GameInfo, Replay};
//!
//! let sgf = "(;SZ[3]PB[Ann]PW[Bo]RE[Black wins by 8.5];B[ba];W[aa];B[ab])";
//! let mut replay = Replay::new();
//! for game in kifu::games(sgf.as_bytes()) {
//!     let game = game?;
//!     assert_eq!(GameInfo::read(&game)?.result().unwrap().to_string(), "B+8.5");
//!     assert!(replay.is_legal(&game));
//!     assert_eq!(replay.final_position(&game)?.to_string(), ".X./X../...");
//! }
//! # Ok::<(), kifu_go::Error>(())
//! ```

mod action;
mod board;
mod check;
mod count;
mod diagram;
mod error;
mod fingerprint;
mod info;
mod point;
mod replay;
mod rules;
mod size;

pub use crate::action::moves;
pub use crate::board::Board;
pub use crate::check::{Checker, Finding, FindingKind, Findings, Severity};
pub use crate::count::Counts;
pub use crate::diagram::Diagram;
pub use crate::error::{Error, ErrorKind, ParseError};
pub use crate::fingerprint::{Fingerprint, Fingerprinter};
pub use crate::info::{Date, Ending, GameInfo, Outcome, Rank};
pub use crate::point::{Move, Point, Rectangle, Target};
pub use crate::replay::{AllLines, Illegal, MainLine, Replay, Step};
pub use crate::rules::{Rules, Superko};
pub use crate::size::Size;
