//! A queue of source names, each stored as its difference from the one before.
//!
//! An archive has a long name for each small game. Stored whole, the names would outweigh most
//! results, and a thread could not read as far ahead.

#[derive(Default)]
pub(super) struct Sources {
    last_pushed: String,
    endings: String,
    endings_taken: usize,
    last_taken: String,
}

/// How to get a name from the one before.
#[derive(Clone, Copy)]
pub(super) struct Change {
    kept: usize,
    added: usize,
}

impl Sources {
    #[inline]
    pub(super) fn push(&mut self, name: &str) -> Change {
        if self.last_pushed == name {
            return Change {
                kept: name.len(),
                added: 0,
            };
        }
        let shared = name
            .bytes()
            .zip(self.last_pushed.bytes())
            .take_while(|(a, b)| a == b);
        let (kept, ending) = name.split_at(name.floor_char_boundary(shared.count()));
        self.endings.push_str(ending);
        name.clone_into(&mut self.last_pushed);
        Change {
            kept: kept.len(),
            added: ending.len(),
        }
    }

    /// Changes must be taken in the order in which they were pushed.
    #[inline]
    pub(super) fn take(&mut self, change: Change) -> &str {
        self.last_taken.truncate(change.kept);
        if change.added > 0 {
            self.last_taken
                .push_str(&self.endings[self.endings_taken..][..change.added]);
            self.endings_taken += change.added;
            if self.endings_taken == self.endings.len() {
                self.endings.clear();
                self.endings_taken = 0;
            }
        }
        &self.last_taken
    }

    /// The bytes of memory that it owns.
    pub(super) fn weight(&self) -> usize {
        self.last_pushed.capacity() + self.endings.capacity() + self.last_taken.capacity()
    }
}

#[cfg(test)]
mod tests {
    use super::Sources;

    #[test]
    fn names_come_back_whole() {
        // `é` and `è` share their first byte.
        let names = ["a!é1", "a!é1", "a!è1", "a", "", "b", "b!c"];
        let mut sources = Sources::default();
        for _ in 0..2 {
            let changes = names.map(|name| sources.push(name));
            assert_eq!(changes.map(|change| sources.take(change).to_owned()), names);
        }
    }
}
