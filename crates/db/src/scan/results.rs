//! What came of some games, held until the caller takes it as items.

use std::collections::VecDeque;

use kifu::Repair;

use super::read::Note;
use crate::Error;

/// One thing that a [`Scan`](crate::Scan) found.
#[derive(Debug)]
#[non_exhaustive]
pub enum Item<'a, T> {
    /// A selected game, after the work on it.
    #[non_exhaustive]
    Game {
        /// The path as given, or `archive.zip!folder/member.sgf`.
        source: &'a str,
        /// The game's place in its source, from 1.
        number: u64,
        /// The bytes that the work appended.
        output: &'a [u8],
        /// What the work returned.
        value: T,
    },
    /// A repair to the game that comes next, or to what follows a source's last game.
    #[non_exhaustive]
    Repair {
        /// The file or member that needed it.
        source: &'a str,
        /// What was repaired, and where.
        repair: Repair,
    },
    /// A game or a source that could not be read. The scan goes on.
    Error(Error),
    /// So many files of a folder or an archive were not opened, because of their names.
    PassedOver(u64),
}

enum Outcome<T> {
    /// The outcomes that follow are of the source at this range of `sources`.
    Source(usize, usize),
    Game {
        number: u64,
        output_end: usize,
        value: T,
    },
    /// Boxed, since notes are rare and would double the size of every outcome.
    Note(Box<Note>),
}

/// A queue of items that is filled, and then emptied.
pub(super) struct Results<T> {
    outcomes: VecDeque<Outcome<T>>,
    pub(super) output: Vec<u8>,
    sources: String,
    /// Where in `sources` the name that was pushed last begins.
    last_source: usize,
    /// An estimate of the memory that values and notes own.
    owned: usize,
    /// How far the items that were taken reach.
    source: (usize, usize),
    output_taken: usize,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self {
            outcomes: VecDeque::new(),
            output: Vec::new(),
            sources: String::new(),
            last_source: 0,
            owned: 0,
            source: (0, 0),
            output_taken: 0,
        }
    }
}

impl<T> Results<T> {
    fn enter(&mut self, source: &str) {
        if self.sources[self.last_source..] != *source {
            self.last_source = self.sources.len();
            self.sources.push_str(source);
            self.outcomes
                .push_back(Outcome::Source(self.last_source, self.sources.len()));
        }
    }

    /// The game's output is whatever was appended since the last game.
    pub(super) fn push_game(&mut self, source: &str, game: &kifu::Game<'_>, value: T) {
        self.enter(source);
        if std::mem::needs_drop::<T>() {
            self.owned += game.bytes().len();
        }
        let (number, output_end) = (game.number(), self.output.len());
        self.outcomes.push_back(Outcome::Game {
            number,
            output_end,
            value,
        });
    }

    pub(super) fn push_note(&mut self, source: &str, note: Note) {
        self.enter(source);
        self.owned += note.weight();
        self.outcomes.push_back(Outcome::Note(Box::new(note)));
    }

    /// The bytes of memory that the results take up.
    pub(super) fn weight(&self) -> usize {
        let outcomes = self.outcomes.capacity() * size_of::<Outcome<T>>();
        size_of::<Self>() + outcomes + self.output.capacity() + self.sources.capacity() + self.owned
    }

    /// Whether an item is left. A source is always followed by one.
    pub(super) fn has_item(&self) -> bool {
        !self.outcomes.is_empty()
    }

    /// Takes an item, unless no more games are allowed.
    #[inline]
    pub(super) fn next_item(&mut self, games_left: &mut u64) -> Option<Item<'_, T>> {
        while *games_left > 0 {
            let source = &self.sources[self.source.0..self.source.1];
            match self.outcomes.pop_front()? {
                Outcome::Source(start, end) => self.source = (start, end),
                Outcome::Game {
                    number,
                    output_end,
                    value,
                } => {
                    *games_left -= 1;
                    let output = &self.output[self.output_taken..output_end];
                    self.output_taken = output_end;
                    return Some(Item::Game {
                        source,
                        number,
                        output,
                        value,
                    });
                }
                Outcome::Note(note) => {
                    return Some(match *note {
                        Note::Repair(repair) => Item::Repair { source, repair },
                        Note::Error(error) => Item::Error(error),
                        Note::PassedOver(count) => Item::PassedOver(count),
                    });
                }
            }
        }
        None
    }

    /// Makes room again, once every item has been taken. The last source stays current.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.output.clear();
        (self.output_taken, self.owned) = (0, 0);
        if self.last_source > 0 {
            self.sources.drain(..self.last_source);
            (self.last_source, self.source) = (0, (0, self.sources.len()));
        }
    }
}

impl Note {
    /// Roughly the bytes of memory that it takes up.
    pub(super) fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Error(error) => 512 + error.name().len(),
                Self::Repair(_) | Self::PassedOver(_) => 0,
            }
    }
}
