//! From hashes to the few games that have each, in eight bytes an entry.

use std::hint::black_box;

/// A hash that more games have belongs to a common opening, and says nothing about a game. Passing
/// it over also bounds the comparisons that one game can need.
const MOST_GAMES: usize = 4;

/// A table with linear probing, which never grows. A hash's high bits choose its slot.
pub(super) struct Index(Vec<Slot>);

/// A hash's low bits, and a game plus one. Zeros are a free slot, and take no memory until written.
type Slot = [u32; 2];

impl Index {
    pub(super) fn with_capacity(entries: usize) -> Self {
        Self(vec![[0; 2]; entries + entries / 3 + 1])
    }

    /// Adds to `games` those that have any of the hashes that are not common.
    pub(super) fn find(&self, hashes: &[u64], games: &mut Vec<u32>) {
        // With no branch between these reads, the processor waits for all the slots at once.
        black_box(
            hashes
                .iter()
                .fold(0, |all, &hash| all | self.0[self.home(hash)][1]),
        );
        for &hash in hashes {
            let start = games.len();
            self.probe(hash, |game| games.push(game));
            if games.len() - start > MOST_GAMES {
                games.truncate(start);
            }
        }
    }

    /// `game` must be less than `u32::MAX`.
    pub(super) fn insert(&mut self, hash: u64, game: u32) {
        let (mut games, mut is_known) = (0, false);
        let free = self.probe(hash, |other| {
            games += 1;
            is_known |= other == game;
        });
        if games <= MOST_GAMES && !is_known {
            self.0[free] = [hash as u32, game + 1];
        }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }

    /// Shows `visit` each game that has the hash, and gives the free slot after them.
    #[inline]
    fn probe(&self, hash: u64, mut visit: impl FnMut(u32)) -> usize {
        let mut slot = self.home(hash);
        while let [low_bits, game @ (1..)] = self.0[slot] {
            if low_bits == hash as u32 {
                visit(game - 1);
            }
            slot = if slot + 1 == self.0.len() {
                0
            } else {
                slot + 1
            };
        }
        slot
    }
}
