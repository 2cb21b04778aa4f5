//! A streaming, zero-copy reader for SGF, the Smart Game Format.
//!
//! A [`Reader`] turns a collection into five kinds of [`Event`]. They borrow from the input, and
//! text is decoded only when you ask for it.
//!
//! ```
//! use kifu::{Event, Reader};
//!
//! let mut moves = 0;
//! for event in Reader::new(b"(;GM[1]PB[Honinbo Shusaku];B[qd];W[dc](;B[pq])(;B[cp]))") {
//!     if let Event::Property(name) = event? {
//!         moves += usize::from(name == "B" || name == "W");
//!     }
//! }
//! assert_eq!(moves, 4);
//! # Ok::<(), kifu::Error>(())
//! ```
//!
//! # Where to start
//!
//! The `tutorial` module builds a small program step by step.
//!
//! | You have | You want | Use |
//! |---|---|---|
//! | bytes | every event | [`Reader`] |
//! | bytes | one [`Game`] at a time | [`games`] |
//! | a file, a pipe, a decompressor | one [`Game`] at a time, in bounded memory | [`GameReader`] |
//! | pieces from async code or a browser | each [`Game`] once it is whole | [`PushReader`] |
//! | one game's text | its tree | `parse` |
//! | a game, or nothing yet | to change it and save it | [`Document`] |
//! | events or a tree | SGF | [`Writer`] |
//!
//! # Damaged files
//!
//! Reading is strict by default: an [`Error`] ends its game, and the next item starts the next
//! game. [`Options::recover`] repairs the game instead, and tells you of each [`Repair`].
//!
//! ```
//! // The first game lacks its `)`.
//! let collection = b"(;GM[1];B[pd]\n(;GM[1];B[dd])";
//! let games = kifu::Options::new().recover(true).games(collection);
//! let games = games.collect::<Result<Vec<_>, _>>()?;
//!
//! assert_eq!(games[0].repairs().next().unwrap().code(), "unclosed-game");
//! assert_eq!(games[1].bytes(), b"(;GM[1];B[dd])");
//! # Ok::<(), kifu::Error>(())
//! ```
//!
//! # Charsets
//!
//! Each game gets its own [`Charset`], by the rules that [`CharsetRule`] lists, and each
//! [`Value`] carries it along. There is no decoder to hold. Where a game has too little text
//! to tell by, its repairs say so, and a `CharsetDetector` can settle it from the games before.
//!
//! # Features
//!
//! The first two are on by default. Without them the crate depends on `memchr` alone.
//!
//! - `tree`: `Arena`, `Tree`, `TreeBuilder`, `parse` and `Game::tree`.
//! - `charsets`: every charset beyond UTF-8, UTF-16 and declared Latin-1, and
//!   `CharsetDetector`. Without it, a game in
//!   one of them is an [`ErrorKind::UnsupportedCharset`].
//! - `serde`: `Serialize` and `Deserialize` for [`Document`], [`Repair`], [`Charset`] and [`Color`].

mod charset;
mod edit;
mod error;
mod frame;
#[doc(hidden)]
pub mod internal;
mod lex;
mod read;
#[cfg(feature = "tree")]
mod tree;
#[cfg(all(doc, feature = "charsets", feature = "tree"))]
#[doc = include_str!("tutorial.md")]
pub mod tutorial {}
mod value;
mod write;

pub use charset::{Charset, CharsetRule};
pub use edit::Document;
pub use edit::error::{EditError, EditErrorKind};
pub use edit::node::NodeRef;
pub use edit::store::NodeId;
pub use error::kind::ErrorKind;
pub use error::position::Position;
pub use error::{Error, Repair};
#[cfg(feature = "charsets")]
pub use read::detector::CharsetDetector;
pub use read::events::Reader;
pub use read::game::{Game, GameBuf};
pub use read::options::Options;
pub use read::push::PushReader;
pub use read::slice::{Games, games};
pub use read::stream::GameReader;
#[cfg(feature = "tree")]
pub use tree::{
    Arena, Tree,
    build::TreeBuilder,
    node::{Node, Property},
    parse::parse,
};
pub use value::buf::ValueBuf;
pub use value::event::{Event, Ident};
pub use value::{Color, Double, Value, properties};
pub use write::Writer;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
