//! What the caller asks of the batches.

use std::num::NonZero;

use kifu_go::Features;

use crate::field::moves::MoveField;

/// Which batches to make.
#[derive(Clone, Debug)]
pub struct Batching {
    /// The planes of each position.
    pub features: Features,
    /// What each position is given of its game, and of the move that is played in it.
    pub fields: Vec<MoveField>,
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
    /// All the positions in one part, shuffled and turned, with no fields.
    pub fn new(features: Features, batch_size: NonZero<usize>) -> Self {
        Self {
            features,
            fields: Vec::new(),
            batch_size,
            shuffle: 100_000,
            augment: true,
            seed: 0,
            epoch: 0,
            part: 0,
            parts: NonZero::<u64>::MIN,
        }
    }
}
