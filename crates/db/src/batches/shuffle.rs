//! The shuffle buffer, and every random choice.

use fastrand::Rng;
use kifu_go::Symmetry;
use kifu_go::internal::Snapshot;
use xxhash_rust::xxh3::xxh3_64;

use super::batching::Batching;
use super::check::LegalGame;
use super::stream::{Outbox, Stopped};
use super::write::{Example, Writers};

/// Once the buffer is full, each position that comes in takes the place of one drawn at random.
pub(super) struct Shuffler<'a, N> {
    batching: &'a Batching,
    writers: Writers,
    outbox: &'a Outbox<N>,
    /// Apart from `symmetries`, so that the order is the same with and without them.
    order: Rng,
    symmetries: Rng,
    buffer: Vec<Example>,
    /// Up to a batch of positions that the buffer has no room for. They wait for one more, so that
    /// the last batch is left for `finish`.
    incoming: Vec<Example>,
    /// Examples that have been written, and whose memory can be used again.
    spare: Vec<Example>,
}

impl<'a, N> Shuffler<'a, N> {
    pub(super) fn new(batching: &'a Batching, writers: Writers, outbox: &'a Outbox<N>) -> Self {
        let seeds = [batching.seed, batching.epoch, batching.part].map(u64::to_le_bytes);
        let mut order = Rng::with_seed(xxh3_64(seeds.as_flattened()));
        Self {
            batching,
            writers,
            outbox,
            symmetries: order.fork(),
            order,
            buffer: Vec::new(),
            incoming: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Takes the position of a game in which so many moves have been `played`.
    pub(super) fn push(
        &mut self,
        snapshot: &Snapshot,
        game: &LegalGame,
        played: usize,
    ) -> Result<(), Stopped> {
        self.outbox.check()?;
        let mut example = self.spare.pop().unwrap_or_default();
        example.snapshot.copy_from(snapshot);
        example.rows.clone_from(&game.rows);
        example.played = played;
        example.outcome = match game.winner {
            None => 0,
            Some(winner) if winner == snapshot.mover() => 1,
            Some(_) => -1,
        };
        if self.batching.augment {
            let all = Symmetry::of(snapshot.size());
            example.symmetry = self.symmetries.choice(all).unwrap_or_default();
        }
        if self.buffer.len() < self.batching.shuffle {
            self.buffer.push(example);
            return Ok(());
        }
        if self.incoming.len() == self.batching.batch_size.get() {
            let next = Vec::with_capacity(self.incoming.len());
            let mut batch = std::mem::replace(&mut self.incoming, next);
            self.exchange(&mut batch);
            self.send(batch)?;
            self.writers.take_spare(&mut self.spare);
        }
        self.incoming.push(example);
        Ok(())
    }

    /// Exchanges each example for one in the buffer. Doing a batch at once lets the waits for memory
    /// overlap.
    fn exchange(&mut self, examples: &mut [Example]) {
        if self.buffer.is_empty() {
            return;
        }
        for example in examples {
            let index = self.order.usize(..self.buffer.len());
            std::mem::swap(&mut self.buffer[index], example);
        }
    }

    /// Sends all that is left. If `halves_last`, the last batch goes as two.
    pub(super) fn finish(mut self, halves_last: bool) -> Result<(), Stopped> {
        let mut rest = std::mem::take(&mut self.buffer);
        rest.append(&mut self.incoming);
        if self.batching.shuffle > 0 {
            self.order.shuffle(&mut rest);
        }
        let (mut rest, batch_size) = (rest.into_iter(), self.batching.batch_size.get());
        while rest.len() > batch_size {
            self.send(rest.by_ref().take(batch_size).collect())?;
        }
        let half = if halves_last { rest.len() / 2 } else { 0 };
        self.send(rest.by_ref().take(half).collect())?;
        self.send(rest.collect())
    }

    fn send(&self, batch: Vec<Example>) -> Result<(), Stopped> {
        if batch.is_empty() {
            return Ok(());
        }
        self.outbox.send_batch(self.writers.write(batch))
    }
}
