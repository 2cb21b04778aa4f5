//! The outputs of a scan in the order of some fields, in bounded memory.

pub(crate) mod order;
mod runs;
pub(crate) mod sorter;

use std::io;

use self::order::Order;
use self::sorter::Sorter;
use crate::error::AnyError;
use crate::record::Record;
use crate::scan::Scan;
use crate::scan::item::Item;

/// The bytes that are sorted at once.
const MEMORY: usize = 32 << 20;

impl Scan {
    /// As [`try_run`](Self::try_run), with the games' outputs given to `write` in `order`.
    ///
    /// `note` sees every item in input order. The selection's limit counts the sorted games. What
    /// does not fit in memory waits in the system's temporary folder.
    ///
    /// ```
    /// use kifu_db::{Scan, encode};
    ///
    /// let mut sorted = Vec::new();
    /// Scan::from_reader("memory", &b"(;DT[1990])(;DT[2020])"[..]).run_sorted(
    ///     "-date".parse()?,
    ///     kifu::Arena::new,
    ///     |arena, record, output| Ok(encode::original(arena, record, output)?),
    ///     |_| {},
    ///     |game| Ok(sorted.extend_from_slice(game)),
    /// )?;
    /// assert_eq!(sorted, b"(;DT[2020])\n(;DT[1990])\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_sorted<S>(
        mut self,
        order: Order,
        init: impl Fn() -> S + Send + Sync + 'static,
        work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<(), AnyError> + Send + Sync + 'static,
        mut note: impl FnMut(&Item<'_, usize>),
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_sorted = order.fields().next().is_some() && self.selection_mut().games_allowed() > 0;
        let mut sorter = is_sorted.then(|| Sorter::new(MEMORY, self.selection_mut().take_limit()));
        self.try_run(
            init,
            move |state, record, bytes| {
                let start = bytes.len();
                work(state, record, bytes)?;
                let length = bytes.len() - start;
                order.append_key(record, bytes);
                Ok(length)
            },
            |item| {
                note(&item);
                let Item::Game { output, value, .. } = item else {
                    return Ok(());
                };
                match &mut sorter {
                    Some(sorter) => sorter.push(&output[value..], &output[..value]),
                    None => write(output),
                }
            },
        )?;
        sorter.map_or(Ok(()), |sorter| sorter.finish(write))
    }
}
