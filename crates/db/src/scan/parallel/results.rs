//! What came of a batch, held until the caller takes it as items.

use std::collections::VecDeque;
use std::mem::{needs_drop, replace, take};
use std::sync::Arc;

use kifu::{Game, Repair};

use super::spill::{Spill, Spilled};
use crate::error::Error;
use crate::scan::item::{Item, Note};
use crate::scan::work::Worker;

// What each entry of the log starts with, and what follows in it.
/// A length, and the name of the source of the entries that follow.
const SOURCE: u8 = 0;
/// The game's number and the length of its output.
const GAME: u8 = 1;
/// The repair. A server's habit makes one for each game, so these must be able to spill.
const REPAIR: u8 = 2;
/// Nothing: it is the next of `notes`.
const NOTE: u8 = 3;

/// A queue of items that is filled, and then emptied.
pub(super) struct Results<T> {
    log: Bytes,
    output: Bytes,
    spilled: Option<[Spilled; 2]>,
    values: VecDeque<T>,
    notes: VecDeque<Note>,
    source: String,
    /// An estimate of the memory that values and notes own.
    owned: usize,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self {
            log: Bytes::default(),
            output: Bytes::default(),
            spilled: None,
            values: VecDeque::new(),
            notes: VecDeque::new(),
            source: String::new(),
            owned: 0,
        }
    }
}

impl<T> Results<T> {
    #[inline]
    pub(super) fn push_game(&mut self, source: &str, game: Game<'_>, worker: &mut Worker<'_, T>) {
        let (start, mut notes) = (self.output.bytes.len(), Vec::new());
        let value = worker.process(source, game, &mut self.output.bytes, &mut notes);
        for note in notes {
            self.push_note(source, note);
        }
        if let Some(value) = value {
            let length = self.output.bytes.len() - start;
            self.push(source, GAME, [game.number(), length as u64]);
            self.values.push_back(value);
            if needs_drop::<T>() {
                self.owned += game.bytes().len();
            }
        }
    }

    pub(super) fn push_note(&mut self, source: &str, note: Note) {
        if let Note::Repair(repair) = note {
            return self.push(source, REPAIR, repair.to_words());
        }
        self.push(source, NOTE, []);
        self.owned += note.weight();
        self.notes.push_back(note);
    }

    #[inline]
    fn push<const N: usize>(&mut self, source: &str, tag: u8, words: [u64; N]) {
        if self.source != source {
            source.clone_into(&mut self.source);
            self.log.push(SOURCE, [source.len() as u64]);
            self.log.bytes.extend_from_slice(source.as_bytes());
        }
        self.log.push(tag, words);
    }

    /// Ends the filling.
    pub(super) fn seal(&mut self) {
        self.source = String::new();
        self.log.bytes.shrink_to_fit();
        self.values.shrink_to_fit();
    }

    /// The bytes of memory that the results take up.
    pub(super) fn weight(&self) -> usize {
        let bytes = self.log.bytes.capacity() + self.output.bytes.capacity();
        size_of::<Self>() + bytes + self.values.len() * size_of::<T>() + self.owned
    }

    /// Moves all but the values and the rare notes to disk. If that fails, they stay.
    pub(super) fn spill(&mut self, spill: &Arc<Spill>) {
        if let Ok(log) = spill.write(&self.log.bytes)
            && let Ok(output) = spill.write(&self.output.bytes)
        {
            (self.log, self.output) = Default::default();
            self.spilled = Some([log, output]);
        }
    }

    /// Undoes any spilling.
    pub(super) fn restore(&mut self) {
        let Some([log, output]) = take(&mut self.spilled) else {
            return;
        };
        match (log.read(), output.read()) {
            (Ok(log), Ok(output)) => (self.log.bytes, self.output.bytes) = (log, output),
            (Err(error), _) | (_, Err(error)) => {
                *self = Self::default();
                let error = Error::io("the scan's temporary file", error);
                self.push_note("", Note::Error(error));
            }
        }
    }

    pub(super) fn has_item(&self) -> bool {
        self.log.taken < self.log.bytes.len()
    }

    #[inline]
    pub(super) fn next_item(&mut self) -> Option<Item<'_, T>> {
        let mut tag = self.log.take(1)?[0];
        if tag == SOURCE {
            let [length] = self.log.words()?;
            let name = str::from_utf8(self.log.take(length)?).ok()?;
            name.clone_into(&mut self.source);
            tag = self.log.take(1)?[0];
        }
        let note = match tag {
            GAME => {
                let [number, length] = self.log.words()?;
                return Some(Item::Game {
                    source: &self.source,
                    number,
                    output: self.output.take(length)?,
                    value: self.values.pop_front()?,
                });
            }
            REPAIR => Note::Repair(Repair::from_words(self.log.words()?)?),
            _ => self.notes.pop_front()?,
        };
        Some(note.into_item(&self.source))
    }
}

/// A queue of bytes.
#[derive(Default)]
struct Bytes {
    bytes: Vec<u8>,
    taken: usize,
}

impl Bytes {
    #[inline]
    fn push<const N: usize>(&mut self, tag: u8, words: [u64; N]) {
        self.bytes.push(tag);
        let words = words.map(u64::to_ne_bytes);
        self.bytes.extend_from_slice(words.as_flattened());
    }

    #[inline]
    fn take(&mut self, length: u64) -> Option<&[u8]> {
        let end = self.taken + length as usize;
        self.bytes.get(replace(&mut self.taken, end)..end)
    }

    #[inline]
    fn words<const N: usize>(&mut self) -> Option<[u64; N]> {
        let words = self.take(8 * N as u64)?.as_chunks().0.first_chunk()?;
        Some(words.map(u64::from_ne_bytes))
    }
}
