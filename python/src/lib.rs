//! `kifu._kifu`, the native half of the Python package.
//!
//! It turns what the kifu crates give into Python objects, and decides nothing about SGF or Go.
//! Arguments are checked, and faults reported, by the Python half in `package/kifu`.

mod arrays;
mod events;
mod fault;
mod game;
mod origin;
mod scan;
mod stream;
mod table;
mod tree;

use pyo3::marker::Ungil;
use pyo3::prelude::*;

#[pymodule]
mod _kifu {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        events::Events,
        game::{Game, restore_game},
        scan::{Files, Items, Scan},
        table::{Table, stop_tables},
        tree::{Node, Tree, parse},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::game::add_fields(module.py())
    }
}

/// Does work on `size` bytes of SGF, and lets other threads run meanwhile if that is worth it.
///
/// Taking the GIL back from a busy thread costs 5 ms, and a usual game takes microseconds.
fn detach_if_large<T: Ungil>(py: Python<'_>, size: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if size > 64 << 10 {
        py.detach(work)
    } else {
        work()
    }
}
