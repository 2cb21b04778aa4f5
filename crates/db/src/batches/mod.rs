//! Shuffled batches of positions, for training a network.
//!
//! ```
//! use std::time::Duration;
//!
//! use kifu_db::Scan;
//! use kifu_db::batches::{Batching, Output};
//!
//! let scan = Scan::from_reader("memory", &b"(;SZ[9];B[cc];W[gg];B[cg])"[..]);
//! let batching = Batching::new("alphago-zero".parse()?, 2.try_into()?);
//! let mut batches = batching.start::<()>(scan, |_, _| {});
//! let mut shapes = Vec::new();
//! while let Some(Output::Batch(batch)) = batches.next_within(Duration::MAX) {
//!     shapes.push(batch.shape);
//! }
//! assert_eq!(shapes, [[2, 17, 9, 9], [1, 17, 9, 9]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! ```text
//! scan, check ──> partition ──> shuffle ──> write ──> stream
//! ```
//!
//! The scan's threads read, select and check the games. One thread takes their snapshots and makes
//! every random choice, in input order, which is why the batches do not depend on the number of
//! threads. Most of the time goes into writing the planes, and that is on all cores again.

mod batching;
mod check;
mod partition;
mod shuffle;
mod stream;
mod write;

use std::thread;

use kifu_go::Replay;

pub use self::batching::Batching;
pub use self::check::{Checked, LeftOut};
use self::partition::Partitioner;
use self::shuffle::Shuffler;
pub use self::stream::{Batches, Output};
pub use self::write::Batch;
use self::write::Writers;
use crate::scan::Scan;
use crate::scan::item::Item;

/// About how many bytes of planes are written before the caller asks for them.
const AHEAD: usize = 8 << 20;

impl Batching {
    /// Starts the scan, and threads of its own.
    ///
    /// `gather` is shown each item that is not a game, and adds the notes that the caller wants of it.
    pub fn start<N: Send + 'static>(
        self,
        scan: Scan,
        gather: fn(Item<'_, Checked>, &mut Vec<N>),
    ) -> Batches<N> {
        let usual_bytes = (self.features.planes() * 19 * 19).saturating_mul(self.batch_size.get());
        let ahead = (AHEAD / usual_bytes).clamp(1, 2 * scan.threads());
        let (outbox, batches) = stream::channel(ahead);
        // One more batch may be written on each side of the channel.
        let writers = Writers::start(
            &self.features,
            self.fields.len(),
            scan.threads().min(ahead + 2),
        );
        let fields = self.fields.clone();
        let games = scan.try_stream(Replay::new, move |replay, record, _| {
            Ok(Checked::new(record, replay, &fields))
        });
        let thread = thread::Builder::new().name("kifu-shuffle".into());
        let started = thread.spawn(move || {
            let shuffler = Shuffler::new(&self, writers, &outbox);
            let _ = Partitioner::new(&self, shuffler, &outbox).run(games, gather);
        });
        started.expect("no thread could be started for the batches");
        batches
    }
}
