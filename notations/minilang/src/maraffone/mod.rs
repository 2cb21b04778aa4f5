//! Records of Maraffone, the four-player card game of Romagna.
//!
//! [`parse()`] checks a record's grammar and [`Match::score`] its rules, so a record that breaks
//! the rules still has a [`Match::tree`].
//!
//! ```
//! use kifu_minilang::maraffone;
//!
//! let record = maraffone::generate(7, 41);
//! let score = maraffone::parse(&record)?.score()?;
//! let winner = score.winner().expect("a generated match is played to its end");
//! assert!(score.totals()[winner] >= 41);
//! # Ok::<(), kifu_minilang::Error>(())
//! ```

mod card;
mod generate;
mod lex;
mod parse;
mod referee;
mod rules;
mod score;
mod syntax;
mod tree;

pub use generate::generate;
pub use parse::parse;
pub use score::{DealScore, Score};
pub use syntax::Match;
