//! MemoryPlus, a pairs game played by typing commands.
//!
//! A [`Game`] is given its seed and its clock, so it does no I/O and never waits.
//!
//! ```
//! use std::{cell::Cell, time::Duration};
//! use kifu_minilang::memoryplus::{self, Face, Game};
//!
//! let seconds = Cell::new(0);
//! let mut game = Game::new(7, || Duration::from_secs(seconds.get()));
//! game.run(memoryplus::parse("start level expert view 5")?)?;
//! assert!(matches!(game.grid().unwrap().face(7, 7), Some(Face::Up(_))));
//!
//! seconds.set(5);
//! assert_eq!(game.grid().unwrap().face(7, 7), Some(Face::Down));
//! # Ok::<(), kifu_minilang::Error>(())
//! ```

mod command;
mod game;
mod grid;
mod lex;
mod outcome;
mod parse;
mod round;
mod tally;

pub use command::Command;
pub use game::Game;
pub use grid::{Face, Grid};
pub use outcome::Outcome;
pub use parse::parse;
pub use tally::Tally;
