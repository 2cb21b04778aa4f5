//! Ctrl-C, put off until no file has a temporary name.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Debug, Default)]
pub(crate) struct Interruption {
    pub(crate) has_come: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interruption {
    /// From now on, a signal only sets `has_come`.
    pub(crate) fn watch(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, self.signal.clone(), signal as usize)?;
            flag::register(signal, self.has_come.clone())?;
        }
        Ok(())
    }

    /// If a signal has come, ends the process as that would have.
    pub(crate) fn resume(&self) -> io::Result<()> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
