//! What came of some games, held until the caller takes it as items.

use std::collections::VecDeque;

use kifu::Repair;

use super::read::Note;
use super::sources::{Change, Sources};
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
    outcomes: VecDeque<(Change, Outcome<T>)>,
    sources: Sources,
    pub(super) output: Vec<u8>,
    output_taken: usize,
    /// An estimate of the memory that values and notes own.
    owned: usize,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self {
            outcomes: VecDeque::new(),
            sources: Sources::default(),
            output: Vec::new(),
            output_taken: 0,
            owned: 0,
        }
    }
}

impl<T> Results<T> {
    /// The game's output is whatever was appended since the last game.
    #[inline]
    pub(super) fn push_game(&mut self, source: &str, game: &kifu::Game<'_>, value: T) {
        if std::mem::needs_drop::<T>() {
            self.owned += game.bytes().len();
        }
        let (number, output_end) = (game.number(), self.output.len());
        let outcome = Outcome::Game {
            number,
            output_end,
            value,
        };
        self.outcomes
            .push_back((self.sources.push(source), outcome));
    }

    pub(super) fn push_note(&mut self, source: &str, note: Note) {
        self.owned += note.weight();
        self.outcomes
            .push_back((self.sources.push(source), Outcome::Note(Box::new(note))));
    }

    /// Ends the filling, and gives the bytes of memory that the results take up.
    pub(super) fn seal(&mut self) -> usize {
        self.outcomes.shrink_to_fit();
        let outcomes = self.outcomes.capacity() * size_of::<(Change, Outcome<T>)>();
        size_of::<Self>() + outcomes + self.sources.weight() + self.output.capacity() + self.owned
    }

    pub(super) fn has_item(&self) -> bool {
        !self.outcomes.is_empty()
    }

    /// Takes an item, unless no more games are allowed.
    #[inline]
    pub(super) fn next_item(&mut self, games_left: &mut u64) -> Option<Item<'_, T>> {
        let (change, outcome) = self.outcomes.pop_front_if(|_| *games_left > 0)?;
        let source = self.sources.take(change);
        Some(match outcome {
            Outcome::Game {
                number,
                output_end,
                value,
            } => {
                *games_left -= 1;
                let output = &self.output[self.output_taken..output_end];
                self.output_taken = output_end;
                Item::Game {
                    source,
                    number,
                    output,
                    value,
                }
            }
            Outcome::Note(note) => match *note {
                Note::Repair(repair) => Item::Repair { source, repair },
                Note::Error(error) => Item::Error(error),
                Note::PassedOver(count) => Item::PassedOver(count),
            },
        })
    }

    /// Makes room again, once every item has been taken.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.output.clear();
        (self.output_taken, self.owned) = (0, 0);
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
