//! The cap on results that the caller has not taken yet.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex};

use crate::scan::sync::{lock, wait_while};

/// The bytes of results for the part that the caller has reached. It has a cap of its own, so that
/// the parts after it cannot starve it.
const FIRST_PART: usize = 4 << 20;
/// The bytes of results past which no later part is read.
const ALL_PARTS: usize = 32 << 20;
/// The bytes of results past which those of later parts should go to disk.
const SPILL_AFTER: usize = 4 << 20;

/// Parts are numbered from 0, in input order.
#[derive(Default)]
pub(super) struct Budget {
    loads: Mutex<Loads>,
    has_room: Condvar,
    cancelled: AtomicBool,
}

#[derive(Default)]
struct Loads {
    /// The part that the caller has reached, and the bytes of it and of each after it.
    first: usize,
    parts: VecDeque<usize>,
    total: usize,
}

impl Budget {
    /// Gives the number of a new last part.
    pub(super) fn start_part(&self) -> usize {
        let mut loads = lock(&self.loads);
        loads.parts.push_back(0);
        loads.first + loads.parts.len() - 1
    }

    pub(super) fn should_spill(&self, part: usize) -> bool {
        let loads = lock(&self.loads);
        part != loads.first && loads.total > SPILL_AFTER
    }

    /// Waits until the part may have more results, or the scan is cancelled.
    pub(super) fn wait_for_room(&self, part: usize) {
        wait_while(&self.loads, &self.has_room, |loads| {
            let is_full = if part == loads.first {
                loads.parts[0] >= FIRST_PART
            } else {
                loads.total >= ALL_PARTS
            };
            is_full && !self.is_cancelled()
        });
    }

    /// Something of the part's that weighed `old` bytes now weighs `new`.
    pub(super) fn reweigh(&self, part: usize, old: usize, new: usize) {
        let loads = &mut *lock(&self.loads);
        let load = &mut loads.parts[part - loads.first];
        let was_full = *load >= FIRST_PART || loads.total >= ALL_PARTS;
        (*load, loads.total) = (*load + new - old, loads.total + new - old);
        if was_full {
            self.has_room.notify_all();
        }
    }

    pub(super) fn first(&self) -> usize {
        lock(&self.loads).first
    }

    /// The caller has taken all that the first part has.
    pub(super) fn end_part(&self) {
        self.change(|loads| {
            loads.parts.pop_front();
            loads.first += 1;
        });
    }

    pub(super) fn cancel(&self) {
        self.change(|_| self.cancelled.store(true, Ordering::Relaxed));
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn change(&self, change: impl FnOnce(&mut Loads)) {
        change(&mut lock(&self.loads));
        self.has_room.notify_all();
    }
}
