//! What came of a batch, held until the caller takes it as items.

use std::collections::VecDeque;
use std::io;
use std::mem::{needs_drop, take};
use std::ops::Range;
use std::sync::Arc;

use kifu::{Game, Repair};
use serde::{Deserialize, Serialize};

use super::spill::{Spill, Spilled};
use crate::error::Error;
use crate::scan::item::{Given, Item, Note};
use crate::scan::work::Worker;

/// A queue of items that is filled, and then emptied.
pub(super) struct Results<T> {
    log: Log,
    output: Vec<u8>,
    spilled: Option<[Spilled; 2]>,
    values: VecDeque<T>,
    notes: VecDeque<Note>,
    /// The source of the entry that was last pushed or taken, in [`Log::sources`].
    source: Range<usize>,
    /// An estimate of the memory that values and notes own.
    owned: usize,
}

/// What can wait on disk, beside the output.
#[derive(Default, Serialize, Deserialize)]
struct Log {
    entries: VecDeque<Entry>,
    sources: String,
    /// A server's habit makes one for each game, so they must not wait in memory as other notes do.
    repairs: VecDeque<Repair>,
}

#[derive(Serialize, Deserialize)]
enum Entry {
    /// The source of the entries that follow.
    Source(Range<usize>),
    /// A game's number and its output.
    Game(u64, Range<usize>),
    /// The next of the repairs.
    Repair,
    /// The next of the notes.
    Note,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self {
            log: Log::default(),
            output: Vec::new(),
            spilled: None,
            values: VecDeque::new(),
            notes: VecDeque::new(),
            source: 0..0,
            owned: 0,
        }
    }
}

impl<T> Results<T> {
    #[inline]
    pub(super) fn push_game(&mut self, source: &str, game: Game<'_>, worker: &mut Worker<'_, T>) {
        let (start, mut notes) = (self.output.len(), Vec::new());
        let value = worker.process(source, game, &mut self.output, &mut notes);
        for note in notes {
            self.push_note(source, note);
        }
        if let Some(value) = value {
            self.push(source, Entry::Game(game.number(), start..self.output.len()));
            self.values.push_back(value);
            if needs_drop::<T>() {
                self.owned += game.bytes().len();
            }
        }
    }

    pub(super) fn push_note(&mut self, source: &str, note: Note) {
        if let Note::Repair(repair) = note {
            self.log.repairs.push_back(repair);
            return self.push(source, Entry::Repair);
        }
        self.push(source, Entry::Note);
        self.owned += note.weight();
        self.notes.push_back(note);
    }

    #[inline]
    fn push(&mut self, source: &str, entry: Entry) {
        let log = &mut self.log;
        if log.sources[self.source.clone()] != *source {
            log.sources.push_str(source);
            self.source = self.source.end..log.sources.len();
            log.entries.push_back(Entry::Source(self.source.clone()));
        }
        log.entries.push_back(entry);
    }

    /// Ends the filling.
    pub(super) fn seal(&mut self) {
        self.source = 0..0;
        self.log.entries.shrink_to_fit();
        self.values.shrink_to_fit();
    }

    /// The bytes of memory that the results take up.
    pub(super) fn weight(&self) -> usize {
        let log = &self.log;
        size_of::<Self>()
            + log.entries.len() * size_of::<Entry>()
            + log.sources.capacity()
            + log.repairs.capacity() * size_of::<Repair>()
            + self.output.capacity()
            + self.values.len() * size_of::<T>()
            + self.owned
    }

    /// Moves all but the values and the rare notes to disk. If that fails, they stay.
    pub(super) fn spill(&mut self, spill: &Arc<Spill>) {
        if let Ok(log) = postcard::to_stdvec(&self.log)
            && let Ok(log) = spill.write(&log)
            && let Ok(output) = spill.write(&self.output)
        {
            (self.log, self.output) = Default::default();
            self.spilled = Some([log, output]);
        }
    }

    /// Undoes any spilling.
    pub(super) fn restore(&mut self) {
        let read = |[log, output]: [Spilled; 2]| -> io::Result<_> {
            let log = postcard::from_bytes(&log.read()?).map_err(io::Error::other)?;
            Ok((log, output.read()?))
        };
        match take(&mut self.spilled).map(read) {
            Some(Ok(restored)) => (self.log, self.output) = restored,
            Some(Err(error)) => {
                *self = Self::default();
                let error = Error::io("the scan's temporary file", error);
                self.push_note("", Note::Error(error));
            }
            None => {}
        }
    }

    pub(super) fn has_next(&self) -> bool {
        !self.log.entries.is_empty()
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<Given<'_, T>> {
        let mut entry = self.log.entries.pop_front()?;
        if let Entry::Source(source) = entry {
            (self.source, entry) = (source, self.log.entries.pop_front()?);
        }
        let source = &self.log.sources[self.source.clone()];
        Some(match entry {
            Entry::Game(number, output) => Given::Item(Item::Game {
                source,
                number,
                output: &self.output[output],
                value: self.values.pop_front()?,
            }),
            Entry::Repair => Note::Repair(self.log.repairs.pop_front()?).of(source),
            Entry::Source(_) | Entry::Note => self.notes.pop_front()?.of(source),
        })
    }
}
