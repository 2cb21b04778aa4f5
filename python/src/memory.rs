//! Work on a game that may be huge.

use kifu::Game;
use pyo3::exceptions::PyMemoryError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Up to this size, a game or a result needs no care.
const SMALL: usize = 64 << 10;

/// How many bytes one of SGF can take as text: three as UTF-8, in a string that doubles as it
/// grows, and then four in a `str`.
pub(crate) const AS_TEXT: usize = 10;

/// A fingerprint or a picture holds all the values of a node at once. A full board has 2,704 points.
const MOST_VALUES: usize = 100_000;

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

/// An empty vector with room for so many things of `len` elements each.
pub(crate) fn room_for<T>(count: usize, len: usize, things: &str) -> PyResult<Vec<T>> {
    let mut elements = Vec::new();
    let reserved = elements.try_reserve_exact(count.saturating_mul(len));
    reserved
        .map_err(|_| PyMemoryError::new_err(format!("{count} {things} do not fit in memory")))?;
    Ok(elements)
}

/// Fails unless so many things of `size` bytes could be had now.
///
/// It is only for what has no fallible allocation: the parser's copies of text, and many small
/// Python objects, which would use up the last byte before one of them failed. Rust would then
/// abort, on a scan's threads too.
pub(crate) fn make_sure_of(count: usize, size: usize, things: &str) -> PyResult<()> {
    if count.saturating_mul(size) > SMALL {
        // Or the compiler would leave out the trial.
        std::hint::black_box(room_for::<u8>(count, size, things)?);
    }
    Ok(())
}

/// Unlike `PyBytes::new`, it does not panic for lack of memory.
pub(crate) fn to_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(bytes);
        Ok(())
    })
}

/// Refuses a game that is too large for a fingerprint or a picture.
pub(crate) fn check_nodes(game: &Game<'_>) -> Result<(), String> {
    if kifu_go::internal::has_larger_node(game, MOST_VALUES) {
        return Err(format!("a node has more than {MOST_VALUES} values"));
    }
    Ok(())
}
