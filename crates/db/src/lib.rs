//! Whole databases of SGF games: scanned on all cores, in order and in bounded memory.
//!
//! A [`Scan`] reads files, folders and archives. It does your work on each game on any of its
//! threads, and hands back the results on one thread, in input order.
//!
//! ```
//! use kifu_db::{Item, Scan, Selection};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::fs::write(folder.path().join("a.sgf"), "(;PB[Ann];B[pd];W[dp])(;PB[Bo];B[dd])")?;
//! let mut total = 0;
//! Scan::new([&folder]).selection(Selection::new().with("player", "ann")?).run(
//!     |record, _| Ok(record.counts()?.moves()),
//!     |item| match item {
//!         Item::Game { value: moves, .. } => Ok(total += moves),
//!         Item::Error(error) => Err(error),
//!         _ => Ok(()),
//!     },
//! )?;
//! assert_eq!(total, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose games | [`Selection`] |
//! | pull results instead of being called | [`Stream`] |
//! | get typed values | [`Field`], [`Record::field`], [`Cell`] |
//! | write a table, CSV, JSON Lines or Parquet | [`RowEncoder`], [`RowWriter`] |
//! | have a row for each move | [`MoveField`], [`Record::move_rows`], [`MoveEncoder`] |
//! | write SGF or JSON trees | [`encode`], [`Splitter`] |
//! | sort games or rows | [`Scan::run_sorted`], [`Order`] |
//! | change files, and no other byte of them | [`edit`] |
//! | know whether results may replace an input | [`rewrite`] |
//! | drop or report copies | [`dedupe`] |
//! | make one tree of several games | [`Scan::merge`] |
//! | join the spellings of a player's name | [`Names`] |
//! | find a pattern, and the moves that follow it | [`Search`] |
//! | find where a game leaves the others | [`Follow`] |
//! | search the same games many times | [`LoadedGames`] |
//! | make a tree of openings | [`Openings`] |
//! | make training batches | [`batches`] |
//! | sum up a database | [`Tally`], [`Stats`] |
//!
//! The one feature is `parquet`, which is on by default.

pub mod batches;
pub mod dedupe;
pub mod edit;
mod error;
mod export;
mod field;
mod information;
#[doc(hidden)]
pub mod internal;
mod limit;
mod loaded;
mod merge;
mod names;
mod numbers;
mod object;
mod openings;
mod packed;
mod record;
pub mod rewrite;
mod scan;
mod search;
mod select;
mod sort;
mod stats;
mod threads;

pub use error::{Error, ErrorKind, ParseError};
pub use export::encode;
pub use export::rows::RowWriter;
pub use export::rows::encode::{MoveEncoder, RowEncoder};
pub use export::rows::format::Format;
pub use export::split::Splitter;
pub use export::split::template::NameTemplate;
pub use field::Field;
pub use field::cell::{Cell, FieldType};
pub use field::moves::MoveField;
pub use field::moves::rows::{CellVisitor, MoveRows};
pub use kifu_input::{Entry, External};
pub use limit::{check_nodes, check_rows};
pub use loaded::game::LoadedGame;
pub use loaded::matches::{Match, Matches};
pub use loaded::players::PlayerNames;
pub use loaded::{LoadedGames, TooManyGames};
pub use merge::Merged;
pub use names::{Names, Spelling};
pub use openings::{Openings, OpeningsSummary};
pub use record::{Record, Repairs};
pub use scan::Scan;
pub use scan::item::Item;
pub use scan::parallel::stream::Stream;
pub use search::Search;
pub use search::continuation::Continuation;
pub use search::counts::SearchCounts;
pub use search::follow::departure::Departure;
pub use search::follow::{Follow, FollowCounts};
pub use select::Selection;
pub use sort::order::Order;
pub use stats::tally::Tally;
pub use stats::wins::{Score, Wins};
pub use stats::{Distribution, Stats};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/scan.md")]
struct Manual;
