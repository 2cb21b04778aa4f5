//! Go on top of the [`kifu`] SGF parser. Whatever takes a game reads its events directly, builds
//! no tree, and allocates nothing per move. To give it a document, use
//! [`to_game`](kifu::Document::to_game).
//!
//! | To | Use |
//! |---|---|
//! | read players, ranks, date, result, komi and time control | [`GameInfo`] |
//! | get the time of each move | [`GameInfo::move_times`] |
//! | count moves and nodes | [`Counts`] |
//! | read engines' win rates and scores | [`Evaluations`] |
//! | take the moves of many games, as fast as can be | [`read_moves`] |
//! | list the main line's moves | [`moves`] |
//! | get positions, captures and legality | [`Replay`] |
//! | play and take back moves, list the legal ones, and score | [`Goban`] |
//! | walk a tree or a document, with the board at each node | [`Cursor`] |
//! | turn or mirror a game, or swap its colours | [`Turn`], [`swap_colors`] |
//! | cut a game, divide a book, or merge reviews | [`cut()`], [`branches()`], [`Merger`] |
//! | check and mend an upload, under limits | [`Validator`], [`Diagnostic`] |
//! | find what breaks the rules of FF\[4\] or Go | [`Checker`] |
//! | mend what breaks the rules of FF\[4\] | [`Fixer`] |
//! | find a position or a shape in a game | [`Pattern`], [`Matcher`] |
//! | find copies of a game | [`Fingerprinter`] |
//! | draw a position or a figure as text or SVG | [`Diagram`] |
//! | print a game with its comments and variations, or problems | [`Sheet`], [`Worksheet`] |
//! | draw the win rate and the largest mistakes | [`WinrateGraph`] |
//! | make the input of a neural network | [`Planes`], [`column()`] |
//! | convert a GIB, NGF, UGF or OGS record to SGF | `records`, with the default feature of that name |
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
//!
//! # Features
//!
//! - `json`, on by default: the [`Evaluations`] of KaTrain and CGOS.
//! - `records`, on by default: GIB, NGF, UGF and the JSON of OGS.
//! - `tree`, on by default: a [`Cursor`] on a `kifu::Tree`.
//! - `serde`: boards, rules, points, sizes, fingerprints, game information and diagnostics.

mod board;
mod check;
mod clock;
mod cut;
mod diagram;
mod error;
mod evaluation;
mod fingerprint;
mod fix;
mod info;
#[doc(hidden)]
pub mod internal;
mod merge;
mod outline;
mod pattern;
mod planes;
mod play;
mod property;
#[cfg(feature = "records")]
pub mod records;
mod replay;
#[cfg(feature = "serde")]
mod serialize;
mod swap;
mod text;
mod turn;
mod validate;

pub use crate::board::Board;
pub use crate::board::point::Point;
pub use crate::board::rectangle::Rectangle;
pub use crate::board::rules::{Rules, Superko};
pub use crate::board::size::Size;
pub use crate::board::symmetry::Symmetry;
pub use crate::check::Checker;
pub use crate::check::finding::{Finding, FindingKind, Findings, Severity};
pub use crate::clock::overtime::{Overtime, OvertimeKind};
pub use crate::clock::times::MoveTime;
pub use crate::cut::branches::{Branches, branches};
pub use crate::cut::cut;
pub use crate::diagram::Diagram;
pub use crate::diagram::graph::WinrateGraph;
pub use crate::diagram::sheet::worksheet::Worksheet;
pub use crate::diagram::sheet::{Sheet, SheetOptions};
pub use crate::error::{Error, ErrorKind, Illegal, ParseError};
pub use crate::evaluation::Evaluations;
pub use crate::evaluation::value::Evaluation;
pub use crate::fingerprint::{Fingerprint, Fingerprinter};
pub use crate::fix::Fixer;
pub use crate::info::GameInfo;
pub use crate::info::counts::Counts;
pub use crate::info::date::Date;
pub use crate::info::outcome::{Ending, Outcome};
pub use crate::info::rank::Rank;
pub use crate::info::rules::Ruleset;
pub use crate::merge::Merger;
pub use crate::pattern::Pattern;
pub use crate::pattern::error::PatternError;
pub use crate::pattern::find::Matcher;
pub use crate::pattern::find::hit::{Hit, NextMove};
pub use crate::planes::Planes;
pub use crate::planes::features::Features;
pub use crate::play::cursor::Cursor;
pub use crate::play::goban::Goban;
pub use crate::play::nodes::Nodes;
pub use crate::property::column::column;
pub use crate::property::label::Label;
pub use crate::property::line::Line;
pub use crate::property::markup::{Mark, Markup};
pub use crate::property::moves::{Move, Target};
pub use crate::replay::step::Step;
pub use crate::replay::{AllLines, MainLine, Replay};
pub use crate::replay::{moves, read_moves};
pub use crate::swap::{Unswapped, swap_colors};
pub use crate::turn::unturned::Unturned;
pub use crate::turn::{Turn, Turned};
pub use crate::validate::Validator;
pub use crate::validate::diagnostic::Diagnostic;
pub use crate::validate::validation::Validation;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/editing.md")]
struct Editing;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/replay.md")]
struct ReplayManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/check.md")]
struct Checking;
