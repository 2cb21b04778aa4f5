//! Progress through the stored bytes.

use std::cell::Cell;
use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering};

use super::buffer::ReadWith;

/// Adds to a shared counter as the furthest byte read of one entry moves on.
pub(crate) struct Meter<'a> {
    counter: Option<&'a AtomicU64>,
    furthest: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(counter: Option<&'a AtomicU64>) -> Self {
        Self {
            counter,
            furthest: Cell::new(0),
        }
    }

    pub(crate) fn reach(&self, position: u64) {
        if let Some(counter) = self.counter.filter(|_| position > self.furthest.get()) {
            counter.fetch_add(
                position - self.furthest.replace(position),
                Ordering::Relaxed,
            );
        }
    }

    /// Meters an input that is read from its start.
    pub(crate) fn watch(&self, mut input: impl Read) -> impl Read {
        let mut position = 0;
        ReadWith(move |buf| {
            let size = input.read(buf)?;
            position += size as u64;
            self.reach(position);
            Ok(size)
        })
    }
}
