//! The shuffle buffer, and every random choice.

use fastrand::Rng;
use kifu_go::{Snapshot, Symmetry};
use xxhash_rust::xxh3::xxh3_64;

use super::Batching;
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
    /// The next batch. A full one waits for the position after it, in case it is the last.
    drawn: Vec<Example>,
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
            drawn: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, snapshot: &Snapshot, game: &LegalGame) -> Result<(), Stopped> {
        self.outbox.check()?;
        let mut example = self.spare.pop().unwrap_or_default();
        example.snapshot.copy_from(snapshot);
        example.row.clone_from(&game.row);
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
        if !self.buffer.is_empty() {
            let index = self.random_index();
            std::mem::swap(&mut self.buffer[index], &mut example);
        }
        self.draw(example)
    }

    /// Empties the buffer. If `halves_last`, the last batch is given as two.
    pub(super) fn finish(mut self, halves_last: bool) -> Result<(), Stopped> {
        while !self.buffer.is_empty() {
            let index = self.random_index();
            let example = self.buffer.swap_remove(index);
            self.draw(example)?;
        }
        if halves_last {
            let second_half = self.drawn.split_off(self.drawn.len() / 2);
            self.send_drawn()?;
            self.drawn = second_half;
        }
        self.send_drawn()
    }

    fn random_index(&mut self) -> usize {
        // Not `Rng::usize`, which draws differently where that has 32 bits.
        self.order.u64(..self.buffer.len() as u64) as usize
    }

    fn draw(&mut self, example: Example) -> Result<(), Stopped> {
        if self.drawn.len() == self.batching.batch_size.get() {
            self.send_drawn()?;
        }
        self.drawn.push(example);
        Ok(())
    }

    fn send_drawn(&mut self) -> Result<(), Stopped> {
        if self.drawn.is_empty() {
            return Ok(());
        }
        let next = Vec::with_capacity(self.drawn.len());
        let examples = std::mem::replace(&mut self.drawn, next);
        self.outbox.send_batch(self.writers.write(examples))?;
        self.writers.take_spare(&mut self.spare);
        Ok(())
    }
}
