//! Ctrl-C, while another library's C code stands between the scan and Python.

use std::ffi::{c_int, c_void};

use pyo3::exceptions::{PyException, PyKeyboardInterrupt};
use pyo3::prelude::*;

/// Looks for signals during one read from the stream, on whichever thread does it.
pub(super) struct Watch {
    /// Whether the thread is another library's. Ctrl-C leaves Python's own background threads alone.
    is_foreign: bool,
    presses: Option<u64>,
}

impl Watch {
    /// Call this before taking the GIL, which gives any thread a state.
    #[expect(
        unsafe_code,
        reason = "PyO3 does not wrap PyGILState_GetThisThreadState"
    )]
    pub(super) fn new() -> Self {
        // SAFETY: it reads a thread-local pointer, with or without the GIL, and nothing follows that.
        let state = unsafe { pyo3::ffi::PyGILState_GetThisThreadState() };
        Self {
            is_foreign: state.is_null(),
            presses: None,
        }
    }

    pub(super) fn check(&mut self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if !self.is_foreign {
            return Ok(());
        }
        let presses = py
            .import("kifu._interrupt")?
            .call_method0("presses")?
            .extract()?;
        if *self.presses.get_or_insert(presses) == presses {
            Ok(())
        } else {
            Err(PyKeyboardInterrupt::new_err(()))
        }
    }
}

/// Raises a `KeyboardInterrupt` or a `SystemExit` once more, at the next line of Python that runs.
///
/// The consumer turns it into an ordinary exception, which an `except Exception` would swallow.
#[expect(unsafe_code, reason = "PyO3 does not wrap Py_AddPendingCall")]
pub(super) fn raise_again(py: Python<'_>, error: PyErr) {
    extern "C" fn raise(error: *mut c_void) -> c_int {
        // SAFETY: this is the box that was given up below, and Python makes each call once.
        let error = unsafe { Box::from_raw(error.cast::<PyErr>()) };
        Python::try_attach(|py| error.restore(py)).map_or(0, |()| -1)
    }

    // From any other thread, the main one has its own signal still to handle.
    if !error.is_instance_of::<PyException>(py) && is_main_thread(py).unwrap_or(false) {
        // SAFETY: `raise` takes the box back. If Python's queue is full, the box is only leaked.
        unsafe { pyo3::ffi::Py_AddPendingCall(Some(raise), Box::into_raw(Box::new(error)).cast()) };
    }
}

fn is_main_thread(py: Python<'_>) -> PyResult<bool> {
    py.import("kifu._interrupt")?
        .call_method0("is_main_thread")?
        .extract()
}
