//! The threads that write the planes of batches.

use std::collections::TryReserveError;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use kifu_go::internal::{PlaneWriter, Snapshot};
use kifu_go::{Features, Symmetry};

use crate::field::cell::Cell;
use crate::field::moves::rows::MoveRows;
use crate::scan::parallel::spawn;

/// A position, with all that a batch says of it.
#[derive(Default)]
pub(super) struct Example {
    pub(super) snapshot: Snapshot,
    pub(super) symmetry: Symmetry,
    pub(super) outcome: i8,
    /// Its game's rows, of which its own comes after those of the moves `played`.
    pub(super) rows: Option<Arc<MoveRows>>,
    pub(super) played: usize,
}

/// Some positions, as arrays with an entry for each.
#[derive(Debug, PartialEq)]
pub struct Batch {
    /// The numbers of positions, planes, rows and columns.
    pub shape: [usize; 4],
    /// Zeros and ones, in the order of the shape.
    pub planes: Vec<u8>,
    /// The move that was played, turned as the planes are: row × width + column, or width × height
    /// for a pass.
    pub moves: Vec<i64>,
    /// 1 if the mover won, −1 if the opponent did, and else 0.
    pub outcomes: Vec<i8>,
    /// The cells of each field that was asked for. A move's point turns as the planes do.
    pub fields: Vec<Vec<Cell<'static>>>,
}

pub(super) type Written = Result<Batch, TryReserveError>;

/// The threads end when this is dropped.
pub(super) struct Writers {
    tasks: Sender<(Vec<Example>, Sender<Written>)>,
    spare: Receiver<Vec<Example>>,
}

impl Writers {
    pub(super) fn start(features: &Features, fields: usize, threads: usize) -> Self {
        // These need no bound, since each task has its place in the outbox, which has one.
        let (tasks, queue) = crossbeam_channel::unbounded::<(Vec<Example>, Sender<Written>)>();
        let (give_back, spare) = crossbeam_channel::unbounded();
        let features = features.clone();
        spawn("kifu-planes", threads, move || {
            let mut writer = PlaneWriter::new(&features);
            for (examples, reply) in &queue {
                let _ = reply.send(write(&examples, features.planes(), fields, &mut writer));
                let _ = give_back.send(examples);
            }
        });
        Self { tasks, spare }
    }

    /// Has a batch written from one example or more, and gives the channel that it will come by.
    pub(super) fn write(&self, examples: Vec<Example>) -> Receiver<Written> {
        let (reply, written) = crossbeam_channel::bounded(1);
        let _ = self.tasks.send((examples, reply));
        written
    }

    /// Takes back the examples that have been written.
    pub(super) fn take_spare(&self, spare: &mut Vec<Example>) {
        (self.spare.try_iter()).for_each(|mut examples| spare.append(&mut examples));
    }
}

fn write(examples: &[Example], count: usize, fields: usize, writer: &mut PlaneWriter) -> Written {
    let size = examples[0].snapshot.size();
    let [height, width] = [size.height(), size.width()].map(usize::from);
    let bytes = count * height * width;
    let mut planes = Vec::new();
    planes.try_reserve_exact(bytes.saturating_mul(examples.len()))?;
    (examples.iter()).for_each(|example| example.snapshot.prefetch());
    let moves = examples.iter().map(|example| {
        // Cleared one position at a time, so that it is still in the cache to be written.
        let start = planes.len();
        planes.resize(start + bytes, 0);
        writer.write(&example.snapshot, example.symmetry, &mut planes[start..]) as i64
    });
    Ok(Batch {
        shape: [examples.len(), count, height, width],
        moves: moves.collect(),
        planes,
        outcomes: examples.iter().map(|example| example.outcome).collect(),
        fields: (0..fields).map(|field| cells(examples, field)).collect(),
    })
}

fn cells(examples: &[Example], field: usize) -> Vec<Cell<'static>> {
    let cell = |example: &Example| {
        let rows = example.rows.as_ref()?;
        Some(
            rows.turned_cell(example.played, field, example.symmetry)
                .into_owned(),
        )
    };
    examples.iter().filter_map(cell).collect()
}
