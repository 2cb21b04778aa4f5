//! Hashes the least of a game's descriptions under the board's symmetries.
//!
//! The descriptions are compared piece by piece as they are written. The symmetries that are still
//! tied have all written the same bytes, so those can be hashed at once and no game is held whole.

use sha2::{Digest, Sha256};

use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;

/// Bytes are gathered up to about this many before they are hashed.
const BATCH: usize = 4096;

/// The board under one of its symmetries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orientation {
    size: Size,
    symmetry: Symmetry,
}

impl Orientation {
    #[inline]
    pub(super) fn apply(self, point: Point) -> Point {
        self.symmetry.apply(point, self.size)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Canonical {
    hasher: Sha256,
    unhashed: Vec<u8>,
    /// The symmetries whose descriptions are least so far. There is always one.
    tied: Vec<Orientation>,
    candidate: Vec<u8>,
}

impl Canonical {
    /// Begins a description with the board's size, which is 0 by 0 if there is no Go board.
    pub(super) fn start(&mut self, size: Option<Size>) {
        self.unhashed
            .extend(size.map_or([0, 0], |size| [size.width(), size.height()]));
        let count = size.map_or(1, |size| Symmetry::of(size).len());
        let size = size.unwrap_or(Size::STANDARD);
        let symmetries = Symmetry::of(size).take(count);
        self.tied.clear();
        self.tied
            .extend(symmetries.map(|symmetry| Orientation { size, symmetry }));
    }

    /// One of the symmetries whose descriptions are least.
    pub(super) fn symmetry(&self) -> Symmetry {
        self.tied
            .first()
            .map_or(Symmetry::IDENTITY, |it| it.symmetry)
    }

    /// Writes three bytes for each piece.
    #[inline]
    pub(super) fn write_triples<T: Copy>(
        &mut self,
        mut pieces: &[T],
        describe: impl Fn(T, Orientation) -> [u8; 3],
    ) {
        while self.tied.len() > 1
            && let Some(&piece) = pieces.split_off_first()
        {
            self.write_least(|orientation, out| out.extend(describe(piece, orientation)));
        }
        let (only, start) = (self.tied[0], self.unhashed.len());
        self.unhashed.resize(start + 3 * pieces.len(), 0);
        for (triple, &piece) in self.unhashed[start..]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(pieces)
        {
            *triple = describe(piece, only);
        }
        self.hash_if_full();
    }

    /// Writes the least form of a piece, which must be equally long under every symmetry.
    pub(super) fn write_least(&mut self, mut describe: impl FnMut(Orientation, &mut Vec<u8>)) {
        let start = self.unhashed.len();
        describe(self.tied[0], &mut self.unhashed);
        let mut kept = 1;
        for index in 1..self.tied.len() {
            let orientation = self.tied[index];
            self.candidate.clear();
            describe(orientation, &mut self.candidate);
            let order = self.candidate[..].cmp(&self.unhashed[start..]);
            if order.is_lt() {
                self.unhashed.truncate(start);
                self.unhashed.extend_from_slice(&self.candidate);
                kept = 0;
            }
            if order.is_le() {
                self.tied[kept] = orientation;
                kept += 1;
            }
        }
        self.tied.truncate(kept);
        self.hash_if_full();
    }

    #[inline]
    fn hash_if_full(&mut self) {
        if self.unhashed.len() >= BATCH {
            self.hasher.update(&self.unhashed);
            self.unhashed.clear();
        }
    }

    pub(super) fn finish(&mut self) -> [u8; 16] {
        self.hasher.update(&self.unhashed);
        self.unhashed.clear();
        let digest = self.hasher.finalize_reset();
        std::array::from_fn(|index| digest[index])
    }
}
