//! Chess records: a streaming, zero-copy PGN reader and a writer, with SAN, FEN and EPD.
//!
//! ```
//! let pgn = br#"[White "Legall"]
//!
//! 1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"#;
//!
//! for game in kifu_chess::games(pgn) {
//!     let game = game?;
//!     assert_eq!(game.tag("White").as_deref(), Some("Legall"));
//!     assert!(game.final_board()?.is_checkmate());
//! }
//! # Ok::<(), kifu_chess::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read every [`Event`] of a PGN file in memory | [`Reader`] |
//! | take such a file a [`Game`] at a time | [`games`] |
//! | do the same with a stream of any size | [`GameReader`] |
//! | play a game's moves | [`Game::main_line`], [`Game::replay`] |
//! | read past a stray word or a broken tag | [`Options::recover`], [`Game::repairs`] |
//! | write PGN in the export format | [`Writer`] |
//! | set up any position, or read and write FEN | [`Position`] |
//! | play moves in a legal position | [`Board`], [`San`] |
//! | read and write EPD | [`Epd`] |
//!
//! Events borrow the input, and text is decoded only when it is asked for. A broken game costs
//! only that game. Nothing recurses, however deeply variations nest.
//!
//! # Where a game ends
//!
//! A game ends after its result and any comments that follow, or else at the next tag. Tags with no
//! movetext end where their first tag, or `Event`, comes again. Comments before a file's first tag
//! belong to its first game.
//!
//! A comment that is never closed ends its game at the next tag that starts a line, or at `[Event "`
//! anywhere. If the next brace is a `}` within 16 KiB, the tag is taken as quoted in the comment.
//!
//! # The board
//!
//! cozy-chess supplies the squares that each piece attacks. The board is this crate's own, because
//! cozy-chess's caps the halfmove clock at 100 and cannot hold a null move in check. A property test
//! holds the legal moves of the two equal.
//!
//! # Features
//!
//! `cli`, which is on by default, builds the `kifu-chess` command. Turn it off to leave out the
//! command's dependencies.

mod board;
mod error;
mod notation;
mod pgn;
mod place;
mod text;

pub use board::piece::{Color, Piece, Role};
pub use board::position::Position;
pub use board::square::Square;
pub use board::{Board, Move};
pub use error::{Error, ErrorKind};
pub use notation::epd::{Epd, Operation};
pub use notation::san::San;
pub use pgn::event::{Comment, Event, Tag};
pub use pgn::game::Game;
pub use pgn::games::{Games, games};
pub use pgn::glyph::Glyph;
pub use pgn::outcome::Outcome;
pub use pgn::read::Reader;
pub use pgn::replay::{Replay, Step};
pub use pgn::stream::{GameReader, Options};
pub use pgn::write::Writer;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/chess.md")]
struct Manual;
