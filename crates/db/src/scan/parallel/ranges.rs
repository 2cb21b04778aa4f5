//! One large file, divided among the workers by byte ranges.
//!
//! Workers [guess](super::guess) the games of the ranges ahead. The reader of the file knows the
//! last true game. If the next guess has that game too, the rest of the guess is true, and goes on
//! to the work untouched. If not, the reader frames games itself until a guess has one of them.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use crossbeam_channel::Receiver;
use kifu::Game;
use kifu::internal::Mark;
use kifu_input::internal::ReadWith;

use super::feed::Feeder;
use super::guess::Guess;
use super::task::Task;
use crate::scan::divide::guess::leaves_state;
use crate::scan::read::sgf::SgfReader;
use crate::scan::read::sink::{Flow, Found, go_on_if};
use crate::scan::source::evidence::Reviewer;
use crate::scan::source::plain::PlainFile;

/// Feeds the workers all of `file`, of which the progress has counted some bytes already.
pub(super) fn read<T>(
    file: PlainFile,
    counted: u64,
    reviewer: &Arc<Reviewer>,
    feeder: &mut Feeder<'_, T>,
) -> Flow {
    let (file, shared) = (Arc::new(file), feeder.shared);
    let mut ranges = Ranges {
        file: &file,
        reviewer,
        feeder,
        ahead: VecDeque::new(),
        current: (0, None),
        counted,
    };
    let (mut sgf_reader, mut after) = (SgfReader::new(shared.settings.options), None);
    let mut may_skip = true;
    loop {
        let mut bytes = file.after(after);
        let watched = ReadWith(|buffer| match shared.budget.is_cancelled() {
            false => bytes.read(buffer),
            true => Err(io::ErrorKind::Other.into()),
        });
        let flow = sgf_reader.read(&file.name, watched, after.take(), |found| {
            may_skip &= !leaves_state(&found);
            match found {
                Found::Note(note) => ranges.feeder.add(|batch| batch.push_note(&file.name, note)),
                Found::Game(game) => {
                    (ranges.feeder).add(|batch| batch.push_game(&file.name, game, reviewer))?;
                    ranges.count_progress(game.offset());
                    after = may_skip.then(|| ranges.send_guesses_after(&game)).flatten();
                    go_on_if(after.is_none())
                }
            }
        });
        ranges.feeder.flow()?;
        if flow.is_continue() {
            ranges.count_progress(file.size);
            return flow;
        }
    }
}

struct Ranges<'a, 'feeder, T> {
    file: &'a Arc<PlainFile>,
    reviewer: &'a Arc<Reviewer>,
    feeder: &'a mut Feeder<'feeder, T>,
    /// The ranges that the workers were given, each by its end.
    ahead: VecDeque<(u64, Receiver<Option<Guess>>)>,
    /// The range in which the last true game starts, by its end, and its guess unless that is used.
    current: (u64, Option<Guess>),
    counted: u64,
}

impl<T> Ranges<'_, '_, T> {
    /// Sends on the guesses that a true game confirms, each the next, and gives where they end.
    fn send_guesses_after(&mut self, game: &Game<'_>) -> Option<Mark> {
        // Among games as long as a range, no guess would be of use.
        if game.bytes().len() > self.feeder.shared.batch_size() / 2 {
            return None;
        }
        let mut guess = self.confirm(game)?;
        loop {
            let Guess { batch, last } = guess;
            let last = batch.rebased(last.as_game());
            self.count_progress(last.offset());
            let flow = self.feeder.send(batch).continue_value();
            match flow.and_then(|()| self.confirm(&last)) {
                Some(next) => guess = next,
                None => return Some(Mark::end_of(&last)),
            }
        }
    }

    /// Takes the guess of the range in which a true game starts, if that has the game too.
    fn confirm(&mut self, game: &Game<'_>) -> Option<Guess> {
        let start = game.offset();
        if start >= self.current.0 {
            self.ahead.retain(|&(range_end, _)| range_end > start);
            self.ask_for_guesses(start);
            let (range_end, guess) = self.ahead.pop_front()?;
            self.current = (range_end, guess.recv().ok().flatten());
        }
        self.current.1.take_if(|guess| guess.batch.confirm(game))
    }

    fn ask_for_guesses(&mut self, from: u64) {
        let shared = self.feeder.shared;
        // Each reader may have a large file, but only the caller's needs all the workers.
        let is_first = shared.budget.first() == self.feeder.to.part;
        let wanted = if is_first { shared.threads + 1 } else { 2 };
        let mut start = self.ahead.back().map_or(from, |&(end, _)| end);
        while self.ahead.len() < wanted && start < self.file.size {
            let end = start + shared.batch_size() as u64;
            let (reply, guess) = crossbeam_channel::bounded(1);
            let task = Task::Guess(self.file.clone(), start..end, self.reviewer.clone(), reply);
            (self.feeder.start_task)(task);
            self.ahead.push_back((end, guess));
            start = end;
        }
    }

    fn count_progress(&mut self, offset: u64) {
        if let Some(counter) = &self.feeder.shared.settings.progress {
            counter.fetch_add(offset.saturating_sub(self.counted), Ordering::Relaxed);
            self.counted = self.counted.max(offset);
        }
    }
}
