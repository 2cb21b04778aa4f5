//! A table by the names of properties.
//!
//! A `match` on a name becomes a jump that processors predict badly, and a root has many names.

/// A value for each name of two capitals.
pub(crate) struct ByName<T>([T; 26 * 26]);

impl<T: Copy> ByName<T> {
    pub(crate) const fn new(others: T, rows: &[(&[u8; 2], T)]) -> ByName<T> {
        let (mut table, mut row) = ([others; 26 * 26], 0);
        while row < rows.len() {
            let ([first, second], value) = rows[row];
            table[index(*first, *second)] = value;
            row += 1;
        }
        ByName(table)
    }

    /// `None` for a name of any other form.
    #[inline(always)]
    pub(crate) fn get(&self, name: &[u8]) -> Option<T> {
        match *name {
            [first @ b'A'..=b'Z', second @ b'A'..=b'Z'] => Some(self.0[index(first, second)]),
            _ => None,
        }
    }
}

#[inline(always)]
const fn index(first: u8, second: u8) -> usize {
    (first - b'A') as usize * 26 + (second - b'A') as usize
}
