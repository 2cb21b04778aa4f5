//! Work on a game that may be huge.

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

/// Raises `MemoryError` unless so many things of `size` bytes could be had now.
///
/// Rust aborts when an allocation fails, on a scan's threads too, and PyO3 panics. So memory must
/// not be let run out.
pub(crate) fn make_sure_of(count: usize, size: usize, things: &str) -> PyResult<()> {
    let (bytes, mut trial) = (count.saturating_mul(size), Vec::<u8>::new());
    if bytes > SMALL && trial.try_reserve_exact(bytes).is_err() {
        let message = format!("{count} {things} do not fit in memory");
        return Err(PyMemoryError::new_err(message));
    }
    // Or the compiler would leave out the trial.
    std::hint::black_box(trial);
    Ok(())
}
