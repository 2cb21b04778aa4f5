//! Shuffled batches of positions, for training a network. It serves the Python package.
//!
//! ```text
//! scan, check ──> deal ──> shuffle ──> write ──> stream
//! ```
//!
//! The scan's threads read, select and check the games. One thread takes their snapshots and makes
//! every random choice, in input order, which is why the batches do not depend on the number of
//! threads. Most of the time goes into writing the planes, and that is on all cores again.

mod check;
mod deal;
mod shuffle;
mod stream;
mod write;

use std::num::NonZero;
use std::thread;

use kifu_go::{Features, Replay};

pub use self::check::{Checked, LeftOut};
use self::deal::Dealer;
use self::shuffle::Shuffler;
pub use self::stream::{Batches, Output};
pub use self::write::Batch;
use self::write::Writers;
use crate::field::Field;
use crate::scan::Scan;
use crate::scan::item::Item;
use crate::select::Selection;

/// About how many bytes of planes are written before the caller asks for them.
const AHEAD: usize = 8 << 20;

/// Which batches to make.
#[derive(Clone, Debug)]
pub struct Batching {
    /// Selected games that give no positions all the same, and are not counted as left out.
    pub held_out: Option<Selection>,
    /// The planes of each position.
    pub features: Features,
    /// What each position is given of its game.
    pub fields: Vec<Field>,
    /// The positions in each batch but the last.
    pub batch_size: NonZero<usize>,
    /// How many positions wait to be drawn at random. With 0 they stay in order.
    pub shuffle: usize,
    /// Whether each position gets a random symmetry, of those that keep the board's shape.
    pub augment: bool,
    /// With the epoch and the part, it decides every random choice.
    pub seed: u64,
    /// Counts the passes over the same games.
    pub epoch: u64,
    /// Which of the `parts` to give, from 0.
    pub part: u64,
    /// How many processes divide the positions. Each must be given the same scan and batch size.
    pub parts: NonZero<u64>,
}

impl Batching {
    /// Starts the scan, and threads of its own.
    ///
    /// `gather` is shown each item that is not a game, and adds the notes that the caller wants of it.
    pub fn start<N: Send + 'static>(
        self,
        scan: Scan,
        gather: fn(Item<'_, Option<Checked>>, &mut Vec<N>),
    ) -> Batches<N> {
        let usual_bytes = (self.features.planes() * 19 * 19).saturating_mul(self.batch_size.get());
        let ahead = (AHEAD / usual_bytes).clamp(1, 2 * scan.threads());
        let (outbox, batches) = stream::channel(ahead);
        // One more batch may be written on each side of the channel.
        let writers = Writers::start(&self.features, scan.threads().min(ahead + 2));
        let (fields, held_out) = (self.fields.clone(), self.held_out.clone());
        let games = scan.try_stream(Replay::new, move |replay, record, _| {
            let is_held_out = held_out.as_ref().is_some_and(|games| games.matches(record));
            Ok((!is_held_out).then(|| Checked::new(record, replay, &fields)))
        });
        let thread = thread::Builder::new().name("kifu-shuffle".into());
        let started = thread.spawn(move || {
            let shuffler = Shuffler::new(&self, writers, &outbox);
            let _ = Dealer::new(&self, shuffler, &outbox).run(games, gather);
        });
        started.expect("no thread could be started for the batches");
        batches
    }
}
