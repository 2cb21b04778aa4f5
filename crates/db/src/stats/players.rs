//! The most frequent names among any number of them, in bounded memory.

use foldhash::HashMap;

/// The table is thinned when it holds this many names. It is 7/8 of a power of two, so that the
/// hash table is then full and need not double.
const MOST_NAMES: usize = 28_672;
/// Names count as the same if this many bytes agree.
pub(super) const LONGEST_NAME: usize = 80;

/// The Misra–Gries summary. When the table is full, every name loses the median credit, and those
/// left with none are forgotten. A name can lose at most 2 in [`MOST_NAMES`] of all mentions so.
#[derive(Clone, Debug, Default)]
pub(super) struct Players {
    names: HashMap<Box<[u8]>, Count>,
    has_forgotten: bool,
}

#[derive(Clone, Copy, Debug)]
struct Count {
    /// Mentions since the name last entered the table.
    seen: u64,
    credit: u64,
}

impl Players {
    #[inline]
    pub(super) fn add(&mut self, name: &[u8]) {
        if let Some(count) = self.names.get_mut(name) {
            count.seen += 1;
            count.credit += 1;
        } else if !name.is_empty() {
            self.insert(name);
        }
    }

    fn insert(&mut self, name: &[u8]) {
        if self.names.len() == MOST_NAMES {
            let mut credits: Vec<u64> = self.names.values().map(|count| count.credit).collect();
            let median = *credits.select_nth_unstable(MOST_NAMES / 2).1;
            // Drained and refilled, since `retain` leaves tombstones that would make the table grow.
            let kept: Vec<_> = self
                .names
                .drain()
                .filter(|(_, count)| count.credit > median)
                .collect();
            let charge = |(name, Count { seen, credit })| {
                (
                    name,
                    Count {
                        seen,
                        credit: credit - median,
                    },
                )
            };
            self.names.extend(kept.into_iter().map(charge));
            self.has_forgotten = true;
        }
        self.names.insert(name.into(), Count { seen: 1, credit: 1 });
    }

    pub(super) fn is_exact(&self) -> bool {
        !self.has_forgotten
    }

    /// Equal counts go by name, so that the order owes nothing to the hash table.
    pub(super) fn most_frequent(&self, wanted: usize) -> Vec<(String, u64)> {
        let mut names: Vec<_> = self
            .names
            .iter()
            .map(|(name, count)| (&**name, count.seen))
            .collect();
        names.sort_unstable_by_key(|&(name, seen)| (std::cmp::Reverse(seen), name));
        let text = |(name, seen): (&[u8], u64)| (String::from_utf8_lossy(name).into_owned(), seen);
        names.into_iter().take(wanted).map(text).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{MOST_NAMES, Players};

    #[test]
    fn a_frequent_name_outlasts_any_number_of_rare_ones() {
        let mut players = Players::default();
        for index in 0..3 * MOST_NAMES {
            players.add(&index.to_le_bytes());
            if index % 1000 == 0 {
                players.add(b"Ann");
            }
        }
        assert!(players.names.capacity() <= MOST_NAMES && !players.is_exact());
        assert_eq!(players.most_frequent(1), [("Ann".to_owned(), 87)]);
    }
}
