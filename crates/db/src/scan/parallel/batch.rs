//! Copies of games, on their way from the thread that found them to one that does the work.

use std::ops::Range;
use std::sync::Arc;

use kifu::Game;
use kifu::internal::{Mark, rebased, with_bytes};
use kifu_go::records::OgsRecord;

use super::results::Results;
use crate::scan::item::Note;
use crate::scan::read::ogs;
use crate::scan::read::records::ConvertedReader;
use crate::scan::read::sink::{Flow, Found};
use crate::scan::source::evidence::{Reviewer, is_guessed};
use crate::scan::work::Worker;

#[derive(Default)]
pub(super) struct Batch {
    steps: Vec<Step>,
    bytes: Vec<u8>,
    sources: String,
    last_source: Range<usize>,
    /// The steps whose games have yet to be reviewed.
    guessed: Vec<(usize, Arc<Reviewer>)>,
    /// For the games of a range: the start of a game as it was guessed, and as it truly is. That
    /// game is in another batch, and those before it are there too or are false.
    base: Option<(Mark, Mark)>,
    note_weight: usize,
}

enum Step {
    Source(Range<usize>),
    /// A game without its bytes, and where they are.
    Game(Game<'static>, Range<usize>),
    /// A record of OGS that has yet to be converted: its number, its line, and where its bytes are.
    Ogs(u64, u64, Range<usize>),
    Note(Note),
}

impl Batch {
    fn push(&mut self, source: &str, step: Step) {
        if *source != self.sources[self.last_source.clone()] {
            self.sources.push_str(source);
            self.last_source = self.last_source.end..self.sources.len();
            self.steps.push(Step::Source(self.last_source.clone()));
        }
        self.steps.push(step);
    }

    pub(super) fn push_game(&mut self, source: &str, game: Game<'_>, reviewer: &Arc<Reviewer>) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(game.bytes());
        self.push(
            source,
            Step::Game(with_bytes(game, &[]), start..self.bytes.len()),
        );
        if is_guessed(&game) {
            self.guessed.push((self.steps.len() - 1, reviewer.clone()));
        }
    }

    pub(super) fn push_ogs(&mut self, source: &str, (number, record): (u64, OgsRecord<'_>)) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(record.bytes());
        self.push(
            source,
            Step::Ogs(number, record.line(), start..self.bytes.len()),
        );
    }

    pub(super) fn push_note(&mut self, source: &str, note: Note) {
        self.note_weight += note.weight();
        self.push(source, Step::Note(note));
    }

    /// The bytes of the games.
    pub(super) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Roughly the bytes of memory in use.
    pub(super) fn weight(&self) -> usize {
        self.size() + size_of_val(&self.steps[..]) + self.sources.len() + self.note_weight
    }

    /// In a batch of one source's games, looks for one with the same bytes of the source as a true
    /// game. If there is one, the batch keeps the games after it, and moves them to their true place.
    pub(super) fn confirm(&mut self, truly: &Game<'_>) -> bool {
        let span = (truly.offset(), truly.bytes().len());
        let index = self.steps.binary_search_by_key(&span, |step| match step {
            Step::Game(game, bytes) => (game.offset(), bytes.len()),
            _ => (0, 0),
        });
        if let Ok(Step::Game(guessed, _)) = index.map(|index| &self.steps[index]) {
            self.base = Some((Mark::start_of(guessed), Mark::start_of(truly)));
        }
        self.base.is_some()
    }

    /// A game of this batch in its true place.
    pub(super) fn rebased<'a>(&self, game: Game<'a>) -> Game<'a> {
        self.base.map_or(game, |(from, to)| rebased(game, from, to))
    }

    /// Settles the charsets that are guesses, which may wait for an earlier part.
    pub(super) fn review(&mut self) {
        for (index, reviewer) in self.guessed.drain(..) {
            if let Step::Game(game, bytes) = &mut self.steps[index]
                && self
                    .base
                    .is_none_or(|(from, _)| game.offset() > from.offset)
            {
                let whole = with_bytes(*game, &self.bytes[bytes.clone()]);
                *game = with_bytes(reviewer.review(whole), &[]);
            }
        }
    }

    /// Does the work on each game while it is wanted, and leaves the batch empty.
    pub(super) fn process<T>(
        &mut self,
        worker: &mut Worker<'_, T>,
        converted: &mut ConvertedReader,
        is_wanted: impl Fn() -> bool,
    ) -> Results<T> {
        let (mut results, mut source) = (Results::default(), "");
        for step in self.steps.drain(..).take_while(|_| is_wanted()) {
            match step {
                Step::Source(name) => source = &self.sources[name],
                Step::Note(note) => results.push_note(source, note),
                Step::Ogs(number, line, bytes) => {
                    let record = (number, OgsRecord::new(&self.bytes[bytes], line));
                    let _ = ogs::convert(source, record, converted, |found| {
                        match found {
                            Found::Game(game) => results.push_game(source, game, worker),
                            Found::Note(note) => results.push_note(source, note),
                        }
                        Flow::Continue(())
                    });
                }
                Step::Game(game, bytes) => {
                    let game = with_bytes(game, &self.bytes[bytes]);
                    match self.base {
                        None => results.push_game(source, game, worker),
                        Some((from, _)) if game.offset() <= from.offset => {}
                        Some((from, to)) => {
                            results.push_game(source, rebased(game, from, to), worker)
                        }
                    }
                }
            }
        }
        self.clear();
        results
    }

    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.bytes.clear();
        self.sources.clear();
        self.guessed.clear();
        (self.last_source, self.base, self.note_weight) = (0..0, None, 0);
    }
}
