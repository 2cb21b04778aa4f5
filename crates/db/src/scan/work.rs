//! What happens to one game: selection, the caller's work, and its repairs.

use kifu::{ErrorKind, Game};

use super::filter::{Filter, Test};
use super::item::Note;
use super::settings::Settings;
use crate::error::{AnyError, Error};
use crate::record::{Record, Repairs};
use crate::select::Selection;

/// The caller's work, with one thread's state.
pub(super) type Work<'a, T> = &'a mut dyn FnMut(&Record<'_>, &mut Vec<u8>) -> Result<T, AnyError>;

pub(super) struct Worker<'a, T> {
    work: Work<'a, T>,
    /// A copy for each thread, because threads that share a regex contend for its scratch space.
    selection: Selection,
    filter: Option<Test>,
    repairs: Repairs,
}

impl<'a, T> Worker<'a, T> {
    pub(super) fn new(settings: &Settings, work: Work<'a, T>) -> Self {
        Self {
            work,
            selection: settings.selection.clone(),
            filter: settings.filter.clone().map(Filter::start),
            repairs: settings.repairs,
        }
    }

    /// Gives the value of a selected game. The `notes` that this adds come before the game.
    #[inline]
    pub(super) fn process(
        &mut self,
        source: &str,
        game: Game<'_>,
        output: &mut Vec<u8>,
        notes: &mut Vec<Note>,
    ) -> Option<T> {
        if let Some(error) = game.error() {
            notes.push(Note::Error(Error::in_source(source, error)));
            return None;
        }
        let record = Record::new(source, game);
        if !self.selection.matches(&record) {
            // What the games are is in doubt, and so is which of them were selected.
            if game.has_doubtful_cut() && self.repairs != Repairs::None {
                let doubts = game
                    .losses()
                    .filter(|it| it.kind() == ErrorKind::DoubtfulCut);
                notes.extend(doubts.map(Note::Repair));
            }
            if self.selection.may_miss_professionals(&record) {
                notes.push(Note::RankedInDan);
            }
            return None;
        }
        if self.filter.as_mut().is_some_and(|passes| !passes(&record)) {
            return None;
        }
        let start = output.len();
        let value = (self.work)(&record, output);
        record.report(self.repairs, |repair| notes.push(Note::Repair(repair)));
        let fail = |error| {
            output.truncate(start);
            notes.push(Note::Error(Error::in_work(source, &game, error)));
        };
        value.map_err(fail).ok()
    }
}
