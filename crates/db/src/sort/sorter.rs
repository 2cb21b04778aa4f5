//! A stable sort of outputs by their keys, in bounded memory.

use std::io;
use std::ops::Range;

use super::runs::Runs;

/// Holds outputs until they fill its memory, and then writes them to disk as a sorted run.
pub(crate) struct Sorter {
    /// Each key is followed by its output.
    bytes: Vec<u8>,
    held: Vec<Held>,
    memory: usize,
    /// Only so many of the first outputs are wanted.
    limit: usize,
    runs: Option<Runs>,
}

struct Held {
    key: Range<usize>,
    end: usize,
}

impl Sorter {
    pub(crate) fn new(memory: usize, limit: u64) -> Self {
        Self {
            bytes: Vec::new(),
            held: Vec::new(),
            memory,
            limit: usize::try_from(limit).unwrap_or(usize::MAX),
            runs: None,
        }
    }

    pub(crate) fn push(&mut self, key: &[u8], output: &[u8]) -> io::Result<()> {
        if self.weight() + key.len() + output.len() > self.memory {
            self.make_room()?;
        }
        self.hold(key, output);
        Ok(())
    }

    /// Gives `write` the outputs in order.
    pub(crate) fn finish(
        mut self,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.sort();
        let Some(mut runs) = self.runs.take() else {
            return self.entries().try_for_each(|(_, output)| write(output));
        };
        runs.push(self.entries())?;
        let (memory, limit) = (self.memory, self.limit);
        drop(self);
        runs.merge(memory / 2, limit, write)
    }

    fn hold(&mut self, key: &[u8], output: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(key);
        self.bytes.extend_from_slice(output);
        self.held.push(Held {
            key: start..start + key.len(),
            end: self.bytes.len(),
        });
    }

    fn weight(&self) -> usize {
        self.bytes.len() + size_of_val(&self.held[..])
    }

    fn make_room(&mut self) -> io::Result<()> {
        self.sort();
        let size = |held: &Held| held.end - held.key.start + size_of::<Held>();
        if self.held.iter().map(size).sum::<usize>() <= self.memory / 2 {
            // The limit has left so little that no disk is needed.
            self.compact();
            return Ok(());
        }
        let mut runs = self.runs.take().map_or_else(Runs::new, Ok)?;
        runs.push(self.entries())?;
        self.runs = Some(runs);
        self.bytes.clear();
        self.held.clear();
        Ok(())
    }

    /// Closes the gaps between the entries that are still held.
    fn compact(&mut self) {
        self.held.sort_unstable_by_key(|held| held.key.start);
        let mut end = 0;
        for held in &mut self.held {
            let gap = held.key.start - end;
            self.bytes.copy_within(held.key.start..held.end, end);
            held.key = end..held.key.end - gap;
            held.end -= gap;
            end = held.end;
        }
        self.bytes.truncate(end);
    }

    fn sort(&mut self) {
        let bytes = &self.bytes;
        self.held.sort_by_key(|held| &bytes[held.key.clone()]);
        self.held.truncate(self.limit);
    }

    fn entries(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let entry = |held: &Held| self.bytes[held.key.start..held.end].split_at(held.key.len());
        self.held.iter().map(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::Sorter;

    #[test]
    fn any_memory_and_limit_give_the_start_of_a_stable_sort() {
        let entry = |n: usize| {
            (
                vec![(n * 7919 % 13) as u8; 1 + n % 3],
                n.to_string().repeat(n % 5),
            )
        };
        let mut expected: Vec<_> = (0..2000).map(entry).collect();
        expected.sort_by_key(|(key, _)| key.clone());
        for memory in [1, 100, 3000, 1 << 20] {
            for limit in [0, 1, 20, 1500, usize::MAX] {
                let mut sorter = Sorter::new(memory, limit as u64);
                for (key, output) in (0..2000).map(entry) {
                    sorter.push(&key, output.as_bytes()).unwrap();
                    assert!(sorter.weight() <= memory + 50);
                }
                let fits = memory == 1 << 20 || limit == 0 || limit < memory / 100;
                assert!(sorter.runs.is_none() || !fits, "{memory} {limit}");
                let mut found = Vec::new();
                let write = |output: &[u8]| {
                    found.push(String::from_utf8(output.into()).unwrap());
                    Ok(())
                };
                sorter.finish(write).unwrap();
                let expected = expected.iter().take(limit).map(|(_, output)| output);
                assert!(found.iter().eq(expected), "{memory} {limit}");
            }
        }
    }
}
