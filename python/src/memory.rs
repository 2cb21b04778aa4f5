//! Work on a game that may be huge.

use std::fmt;

use kifu::{Event, Game};
use pyo3::exceptions::PyMemoryError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;

/// Up to this size, a game or a result needs no care.
const SMALL: usize = 64 << 10;

/// How many bytes one of SGF can take as text: three as UTF-8, in a string that doubles as it
/// grows, and then four in a `str`.
pub(crate) const AS_TEXT: usize = 10;

/// Does work on `size` bytes of SGF, and lets other threads run meanwhile if that is worth it.
///
/// Taking the GIL back from a busy thread costs 5 ms, and a usual game takes microseconds.
pub(crate) fn detach_if_large<T: Ungil>(
    py: Python<'_>,
    size: usize,
    work: impl Ungil + FnOnce() -> T,
) -> T {
    if size > SMALL {
        py.detach(work)
    } else {
        work()
    }
}

/// Fails unless so many things of `size` bytes could be had now.
///
/// Rust aborts when an allocation fails, on a scan's threads too, and PyO3 panics. So memory must
/// not be let run out.
pub(crate) fn make_sure_of(
    count: usize,
    size: usize,
    things: &'static str,
) -> Result<(), NoMemory> {
    let (bytes, mut trial) = (count.saturating_mul(size), Vec::<u8>::new());
    if bytes > SMALL && trial.try_reserve_exact(bytes).is_err() {
        return Err(NoMemory { count, things });
    }
    // Or the compiler would leave out the trial.
    std::hint::black_box(trial);
    Ok(())
}

/// For a fingerprint or a picture, which keep all the values of a node at once.
pub(crate) fn make_sure_of_largest_node(game: &Game<'_>) -> Result<(), NoMemory> {
    if game.bytes().len() <= SMALL {
        return Ok(());
    }
    let (_, most) = game
        .events()
        .fold((0, 0), |(values, most), event| match event {
            Ok(Event::Node) => (0, most),
            Ok(Event::Value(_)) => (values + 1, most.max(values + 1)),
            _ => (values, most),
        });
    make_sure_of(most, 200, "values of one node")
}

/// Becomes a `MemoryError`.
#[derive(Debug)]
pub(crate) struct NoMemory {
    count: usize,
    things: &'static str,
}

impl fmt::Display for NoMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} do not fit in memory", self.count, self.things)
    }
}

impl std::error::Error for NoMemory {}

impl From<NoMemory> for PyErr {
    fn from(lack: NoMemory) -> Self {
        PyMemoryError::new_err(lack.to_string())
    }
}
