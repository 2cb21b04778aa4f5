//! What is known of a record without reading it again: its moves as hashes, and its merit.

use kifu::Game;
use kifu_go::internal::Outline;
use kifu_go::{Fingerprint, Fingerprinter, Replay, Symmetry};
use serde::{Deserialize, Serialize};

use super::annotations::Annotations;

/// How alike the moves of two records must be for them to count as copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Likeness {
    /// Their [`Fingerprint`]s are equal.
    Exact,
    /// That, or they have the same board and setup, and under some symmetry the shorter is the start
    /// of the longer but for a few moves. It must have 50 moves, and may differ in one for every 10
    /// more, up to 10. Passes do not count.
    Near,
}

/// A fingerprint as two words, which compare faster than bytes and need less alignment than a `u128`.
pub(super) type Key = [u64; 2];

pub(super) fn key(fingerprint: Fingerprint) -> Key {
    let bits = u128::from_be_bytes(fingerprint.to_bytes());
    [(bits >> 64) as u64, bits as u64]
}

pub(super) fn fingerprint([high, low]: Key) -> Fingerprint {
    Fingerprint::from_bytes((u128::from(high) << 64 | u128::from(low)).to_be_bytes())
}

/// All that decides a record's group.
#[derive(Debug)]
pub(super) struct Signature {
    pub(super) fingerprint: Fingerprint,
    /// Turns the record so that it lies as its turned copies do.
    pub(super) orientation: Symmetry,
    pub(super) outline: Option<Outline>,
}

pub(super) struct SignatureReader {
    fingerprinter: Fingerprinter,
    /// Only near copies need one.
    replay: Option<Replay>,
}

impl SignatureReader {
    pub(super) fn new(likeness: Likeness) -> Self {
        Self {
            fingerprinter: Fingerprinter::new(),
            replay: (likeness == Likeness::Near).then(Replay::new),
        }
    }

    /// Fails only for a game that was read strictly and is not valid SGF.
    pub(super) fn read(&mut self, game: &Game<'_>) -> Result<Signature, kifu::Error> {
        Ok(Signature {
            fingerprint: self.fingerprinter.fingerprint(game)?,
            orientation: self.fingerprinter.orientation(),
            outline: (self.replay.as_mut()).and_then(|replay| Outline::read(game, replay)),
        })
    }
}

/// The better of two copies has the greater merit, which goes by these fields in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Merit {
    pub(super) meets_criteria: bool,
    pub(super) length: (u32, u32),
    annotations: u32,
    information: u16,
}

impl Merit {
    pub(super) fn of_moves(outline: Option<&Outline>) -> Self {
        Self {
            length: outline.map_or((0, 0), Outline::length),
            ..Self::default()
        }
    }

    pub(super) fn with(self, annotations: &Annotations) -> Self {
        Self {
            annotations: annotations.len().try_into().unwrap_or(u32::MAX),
            information: annotations.information,
            ..self
        }
    }
}
