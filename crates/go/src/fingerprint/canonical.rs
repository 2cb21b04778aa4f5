//! Hashes the least of a game's descriptions under the board's symmetries.
//!
//! The descriptions are compared piece by piece as they are written. The symmetries that are still
//! tied have all written the same bytes, so those can be hashed at once.

use kifu::Color;
use sha2::{Digest, Sha256};

use crate::board::cell::Place;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::property::moves::{Move, Target};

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

    fn describe(self, played: Move) -> [u8; 3] {
        let [column, row] = match played.target() {
            Target::Point(point) | Target::OffBoard(point) => self.apply(point).letters(),
            Target::Pass => *b"--",
            Target::Unreadable => *b"??",
        };
        [letter_of(played.color()), column, row]
    }
}

#[inline(always)]
fn letter_of(color: Color) -> u8 {
    if color == Color::Black { b'B' } else { b'W' }
}

/// The letters of each point of a board, as one orientation turns it. Those that a row gives and
/// those that a column gives are apart, each with a zero for the other's letter.
struct Letters([[u16; 64]; 2]);

impl Letters {
    fn new(orientation: Orientation) -> Letters {
        let (size, mut tables) = (orientation.size, [[0; 64]; 2]);
        let at =
            |column, row| u16::from_le_bytes(orientation.apply(Point { row, column }).letters());
        let of_column = if orientation.symmetry.transposes() {
            0xFF00
        } else {
            0x00FF
        };
        for column in 0..size.width() {
            tables[0][usize::from(column)] = at(column, 0) & of_column;
        }
        for row in 0..size.height() {
            tables[1][usize::from(row)] = at(0, row) & !of_column;
        }
        Letters(tables)
    }

    #[inline(always)]
    fn of(&self, place: Place) -> [u8; 2] {
        let Point { row, column } = place.point();
        (self.0[0][usize::from(column) % 64] | self.0[1][usize::from(row) % 64]).to_le_bytes()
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

    /// Writes three bytes for each move.
    pub(super) fn write_moves(&mut self, mut moves: &[Move]) {
        while self.tied.len() > 1
            && let Some(&played) = moves.split_off_first()
        {
            let descriptions = self.tied.iter().map(|it| it.describe(played));
            let least = descriptions.min_by_key(|&[_, a, b]| u16::from_be_bytes([a, b]));
            self.tied.retain(|it| Some(it.describe(played)) == least);
            self.unhashed.extend(least.into_iter().flatten());
            self.hash_if_full();
        }
        let (only, letters) = (self.tied[0], Letters::new(self.tied[0]));
        for moves in moves.chunks(BATCH) {
            let start = self.unhashed.len();
            self.unhashed.resize(start + 3 * moves.len(), 0);
            let triples = self.unhashed[start..].as_chunks_mut().0;
            for (triple, &played) in triples.iter_mut().zip(moves) {
                *triple = match played.place().map(|place| letters.of(place)) {
                    Some([column, row]) => [letter_of(played.color()), column, row],
                    None => only.describe(played),
                };
            }
            self.hash_if_full();
        }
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
