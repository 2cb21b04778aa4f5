//! What happens to one game: selection, the caller's work, and its repairs.

use kifu::Game;

use super::Scan;
use super::read::Note;
use super::results::Results;
use crate::{Error, Record, Selection};

/// Which of a game's repairs a [`Scan`] reports.
///
/// Text after a source's last game belongs to no game, and is always reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repairs {
    /// Every repair.
    All,
    /// Those met in finding the game and in reading the [fields](Record::field) that were asked for.
    Met,
    /// None, for work that calls [`Game::repairs`] itself.
    None,
}

/// The caller's work, with its state.
pub(super) trait Work<T>:
    FnMut(&Record<'_>, &mut Vec<u8>) -> Result<T, kifu::Error>
{
}

impl<T, W: FnMut(&Record<'_>, &mut Vec<u8>) -> Result<T, kifu::Error>> Work<T> for W {}

pub(super) struct Worker<W> {
    work: W,
    /// A copy for each thread, because threads that share a regex contend for its scratch space.
    selection: Selection,
    repairs: Repairs,
}

impl<W> Worker<W> {
    pub(super) fn new(scan: &Scan, work: W) -> Self {
        Self {
            work,
            selection: scan.selection.clone(),
            repairs: scan.repairs,
        }
    }

    #[inline]
    pub(super) fn process<T>(&mut self, source: &str, game: &Game<'_>, results: &mut Results<T>)
    where
        W: Work<T>,
    {
        let failure = |error| Note::Error(Error::in_source(source, error));
        if let Some(error) = game.error() {
            return results.push_note(source, failure(error));
        }
        let record = Record::new(source, *game);
        if !self.selection.matches(&record) {
            return;
        }
        let start = results.output.len();
        let value = (self.work)(&record, &mut results.output);
        record.report(self.repairs, |repair| {
            results.push_note(source, Note::Repair(repair))
        });
        match value {
            Ok(value) => results.push_game(source, game, value),
            Err(error) => {
                results.output.truncate(start);
                results.push_note(source, failure(error));
            }
        }
    }
}
