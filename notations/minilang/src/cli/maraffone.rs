//! The `maraffone` command.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::console::{Failure, Source, print};
use crate::error::Error;
use crate::maraffone::{self, DealScore, Match, Score};

/// Referees and scores records of Maraffone, the card game of Romagna
///
/// To see a record and its score: maraffone generate --seed 1 | tee match.txt | maraffone score -
#[derive(Debug, clap::Parser)]
#[command(name = "maraffone", version)]
pub(super) enum Arguments {
    /// Print each trick's winner, each deal's points, the running totals and the winner
    Score {
        /// The record to read, or - for standard input
        file: PathBuf,
        /// Print one object with `deals`, `totals` and `winner`
        #[arg(long)]
        json: bool,
    },
    /// Draw the syntax tree, even of a record that breaks the rules
    Tree {
        /// The record to read, or - for standard input
        file: PathBuf,
    },
    /// Write a legal random match
    Generate {
        /// The same seed gives the same match [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// The points that win the match
        #[arg(long, value_name = "POINTS", default_value_t = 41)]
        target: u16,
    },
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    print(&match arguments {
        Arguments::Score { file, json: true } => {
            read(&file, |record| Ok(as_json(&record.score()?)))?
        }
        Arguments::Score { file, json: false } => {
            read(&file, |record| Ok(record.score()?.to_string()))?
        }
        Arguments::Tree { file } => read(&file, |record| Ok(record.tree()))?,
        Arguments::Generate { seed, target } => {
            maraffone::generate(seed.unwrap_or_else(|| fastrand::u64(..)), target)
        }
    })
}

/// Parses the record in `file`, and returns what `render` makes of it.
fn read(file: &Path, render: fn(&Match<'_>) -> Result<String, Error>) -> Result<String, Failure> {
    let source = Source(file);
    let bytes = source.read()?;
    let text = match crate::decode(&bytes) {
        Ok(text) => text,
        // Only names can be other than ASCII, so a wrong guess can misspell one but change no score.
        Err(_) if bytes.trim_ascii_start().first().is_some_and(u8::is_ascii) => {
            source.warn("the record is not UTF-8, so it is read as Latin-1");
            Cow::Owned(bytes.iter().copied().map(char::from).collect())
        }
        Err(error) => return Err(source.reject(&error, "")),
    };
    maraffone::parse(&text)
        .and_then(|record| render(&record))
        .map_err(|error| source.reject(&error, &text))
}

fn as_json(score: &Score<'_>) -> String {
    let deal = |deal: &DealScore<'_>| json!({"points": deal.points(), "totals": deal.totals()});
    let deals: Vec<_> = score.deals().iter().map(deal).collect();
    let object = json!({"deals": deals, "totals": score.totals(), "winner": score.winner()});
    format!("{object}\n")
}
