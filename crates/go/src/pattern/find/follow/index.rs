//! Every image of a followed game's positions, by the hash of its stones.

use kifu::Color;

use super::positions::{FollowedPosition, corners};
use crate::board::cell::{CELLS, Place, cell_of};
use crate::board::point::Point;
use crate::board::size::Size;
use crate::pattern::shape::Wanted;
use crate::replay::history::key;

/// What stands for a corner at a point that lies in none.
pub(super) const NO_CORNER: usize = 4;
/// About 2% of these are set for a game of 250 moves.
const FILTER_BITS: usize = 1 << 18;

/// A hash of stones is the XOR of this for each.
#[inline(always)]
pub(super) fn hash_of(place: Place, color: Color) -> u64 {
    key(place, cell_of(Some(color)))
}

/// One image of one position, at the one place where it fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    hash: u64,
    pub(super) position: usize,
    pub(super) image: usize,
    pub(super) start: Point,
}

#[derive(Debug)]
pub(super) struct Index {
    /// In the order of their hashes.
    entries: Vec<Entry>,
    /// A bit for the low part of each entry's hash, which spares nearly every other hash a search.
    filter: Box<[u64; FILTER_BITS / 64]>,
    /// For each place.
    corners: Box<[u8; CELLS]>,
}

impl Index {
    pub(super) fn new(positions: &[FollowedPosition], size: Size) -> Index {
        let mut index = Index {
            entries: Vec::new(),
            filter: Box::new([0; FILTER_BITS / 64]),
            corners: Box::new([NO_CORNER as u8; CELLS]),
        };
        for (corner, area) in (0..).zip(corners(size)) {
            for point in area.points(size) {
                index.corners[Place::of(point).index()] = corner;
            }
        }
        for (position, followed) in positions.iter().enumerate() {
            for (image, oriented) in followed.pattern.plan().images.iter().enumerate() {
                let Some(start) = oriented.shape.first_start(size) else {
                    continue;
                };
                let points = oriented.shape.area(start).points(size);
                let keys =
                    (points.zip(&oriented.shape.points)).map(|(point, wanted)| match wanted {
                        &Wanted::Stone(color) => hash_of(Place::of(point), color),
                        _ => 0,
                    });
                let hash = keys.fold(0, |hash, key| hash ^ key);
                let bit = hash as usize % FILTER_BITS;
                index.filter[bit / 64] |= 1 << (bit % 64);
                index.entries.push(Entry {
                    hash,
                    position,
                    image,
                    start,
                });
            }
        }
        index.entries.sort_unstable_by_key(|entry| entry.hash);
        index
    }

    /// From 0 to 3, or [`NO_CORNER`].
    #[inline(always)]
    pub(super) fn corner_of(&self, place: Place) -> usize {
        self.corners[place.index()].into()
    }

    #[inline(always)]
    pub(super) fn may_have(&self, hash: u64) -> bool {
        let bit = hash as usize % FILTER_BITS;
        self.filter[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub(super) fn get(&self, hash: u64) -> impl Iterator<Item = Entry> {
        let first = self.entries.partition_point(|entry| entry.hash < hash);
        let later = self.entries[first..].iter().copied();
        later.take_while(move |entry| entry.hash == hash)
    }
}
