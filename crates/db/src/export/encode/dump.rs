//! The forms that are many times the size of their game, for games of any size.

use std::io::{self, BufWriter, Write};

use kifu::{Arena, Error, GameBuf};

use super::events::{events, write_events};
use super::json::{Flat, Nested, json, nested_json};
use super::merge::{Encoder, needs_tree};
use crate::record::Record;

/// A larger game is written in pieces. That is done on one thread, so real games are all smaller.
const LARGEST_HELD: usize = 8 << 20;

/// JSON or events, in memory that stays near the size of the game.
///
/// The functions of this module hold a game's whole output, which can be thirty times its size.
/// A `Dump` does so only for a game of ordinary size, and leaves a huge one to be written in pieces.
///
/// ```
/// use std::io::Write;
///
/// use kifu_db::{Item, Scan, encode::Dump};
///
/// # let folder = tempfile::tempdir()?;
/// # std::fs::write(folder.path().join("a.sgf"), "(;)")?;
/// let mut file = Vec::new();
/// Scan::new([&folder]).run_with(
///     kifu::Arena::new,
///     |arena, record, output| Dump::NestedJson.encode(arena, record, output),
///     |item| match item {
///         Item::Game { value: Some(huge), .. } => huge.write(&mut file),
///         Item::Game { output, .. } => file.write_all(output),
///         _ => Ok(()),
///     },
/// )?;
/// assert_eq!(file, b"{\"properties\":{},\"children\":[]}\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dump {
    /// As [`json`].
    Json,
    /// As [`nested_json`].
    NestedJson,
    /// As [`events`].
    Events,
}

/// A game that [`Dump::encode`] has checked, and left for the caller to write.
#[derive(Debug)]
pub struct HugeGame(Box<Deferred>);

#[derive(Debug)]
struct Deferred {
    dump: Dump,
    source: String,
    game: GameBuf,
    needs_tree: bool,
}

impl Dump {
    /// Appends the game to `output`, or gives it back if it is huge.
    pub fn encode(
        self,
        arena: &mut Arena,
        record: &Record<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Option<HugeGame>, Error> {
        let game = record.game();
        if game.bytes().len() <= LARGEST_HELD {
            match self {
                Self::Json => json(arena, record, output)?,
                Self::NestedJson => nested_json(arena, record, output)?,
                Self::Events => events(record, output)?,
            }
            return Ok(None);
        }
        game.error().map_or(Ok(()), Err)?;
        let needs_tree = self != Self::Events && needs_tree(game);
        if needs_tree {
            // The scan reports the tree's repairs, or its error, only if it is built here.
            record.tree(&Arena::new())?;
        }
        Ok(Some(HugeGame(Box::new(Deferred {
            dump: self,
            source: record.source().to_owned(),
            game: game.to_buf(),
            needs_tree,
        }))))
    }
}

impl HugeGame {
    /// Writes the game, in pieces.
    pub fn write(self, output: &mut dyn Write) -> io::Result<()> {
        let record = Record::new(&self.0.source, self.0.game.as_game());
        let mut output = BufWriter::with_capacity(64 << 10, output);
        match self.0.dump {
            Dump::Json => self.push_all(Flat::new(&record, &mut output)),
            Dump::NestedJson => self.push_all(Nested::new(&mut output)),
            Dump::Events => write_events(&record, &mut output),
        }?;
        output.flush()
    }

    fn push_all<W>(&self, mut encoder: impl Encoder<W>) -> io::Result<()> {
        let (game, arena) = (self.0.game.as_game(), Arena::new());
        if self.0.needs_tree {
            let tree = game.tree(&arena).map_err(io::Error::other)?;
            return tree.events().try_for_each(|event| encoder.push(event));
        }
        let mut events = game.events().flatten();
        events.try_for_each(|event| encoder.push(event))
    }
}
