//! Unpacking members on other threads, before their turn comes.

use std::io::Read;
use std::ops::Range;
use std::vec;

use super::data::Data;
use super::member::Extent;
use crate::source::volume::Volume;
use crate::threads::{Queue, Threads};

/// A larger member is not held in memory, but unpacked as it is read.
const MAX_MEMBER: u64 = 8 << 20;

/// Small members are handed to a thread together, until they unpack to about this size.
const BATCH: u64 = 512 << 10;

/// What a member weighs in a batch beside its size, and the spare room that inflating likes to have.
const SLACK: u64 = 512;

pub(super) struct Ahead<'a, I> {
    volume: &'a Volume,
    queue: Queue<'a, Batch>,
    /// The members that have not been queued yet.
    extents: I,
    batch: Batch,
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    /// Where each member is in `bytes`, if it was unpacked with no fault.
    members: vec::IntoIter<Option<Range<usize>>>,
}

impl<'a, I: Iterator<Item = Extent>> Ahead<'a, I> {
    /// [`Self::take`] must be called with each of `extents` in turn.
    pub(super) fn new(volume: &'a Volume, threads: &'a Threads, extents: I) -> Self {
        Self {
            volume,
            queue: Queue::new(Some(threads)),
            extents,
            batch: Batch::default(),
        }
    }

    /// The content of the next member. A large or damaged one is left to the caller, who then meets
    /// its fault just as it would with no threads.
    pub(super) fn take(&mut self, extent: Extent) -> Option<&[u8]> {
        if extent.size > MAX_MEMBER {
            return None;
        }
        if self.batch.members.len() == 0 {
            self.batch = Batch::default();
            self.batch = self.queue.next(|| {
                let (volume, extents) = (self.volume.clone(), next_batch(&mut self.extents));
                (!extents.is_empty()).then_some(move || unpack(&volume, &extents))
            })?;
        }
        Some(&self.batch.bytes[self.batch.members.next()??])
    }
}

fn next_batch(extents: impl Iterator<Item = Extent>) -> Vec<Extent> {
    let (mut batch, mut weight) = (Vec::new(), 0);
    for extent in extents.filter(|extent| extent.size <= MAX_MEMBER) {
        batch.push(extent);
        weight += extent.size + SLACK;
        if weight >= BATCH {
            break;
        }
    }
    batch
}

fn unpack(volume: &Volume, extents: &[Extent]) -> Batch {
    let size: u64 = extents.iter().map(|extent| extent.size).sum();
    let (mut bytes, mut end) = (vec![0; (size + SLACK) as usize], 0);
    let mut data = Data::new(volume.cursor(None));
    let mut append = |content: &mut dyn Read| {
        let start = end;
        while let size @ 1.. = content.read(&mut bytes[end..]).ok()? {
            end += size;
        }
        Some(start..end)
    };
    let members: Vec<_> = extents
        .iter()
        .map(|&extent| data.open(extent, &mut append).ok()?)
        .collect();
    Batch {
        bytes,
        members: members.into_iter(),
    }
}
