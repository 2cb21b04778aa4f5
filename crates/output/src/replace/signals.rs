//! Ctrl-C, a hang-up and the like, put off until no temporary file is left.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag, low_level};

use super::temporary::remove_all;

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(unix)]
    consts::SIGQUIT,
];

/// A handler can do no more than set a flag on every system, so a thread looks at it this often.
const INTERVAL: Duration = Duration::from_millis(20);

/// The signal that has come, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From the first call on, a signal is obeyed even while the other threads wait for a pipe.
pub(super) fn watch() {
    static START: Once = Once::new();
    START.call_once(|| {
        let watcher = thread::Builder::new().name("kifu-signals".into());
        let watcher = watcher.spawn(|| {
            loop {
                thread::sleep(INTERVAL);
                obey();
            }
        });
        // A signal that cannot be put off ends the process at once, which harms no older file.
        if watcher.is_ok() {
            for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
                let _ = flag::register_usize(signal, PENDING.clone(), signal as usize);
            }
        }
    });
}

/// If a signal has come, removes the temporary files and ends the process as it would have.
pub(super) fn obey() {
    let signal = PENDING.load(Ordering::SeqCst) as c_int;
    if signal != 0 {
        remove_all(|| _ = low_level::emulate_default_handler(signal));
    }
}

/// Under `nohup`, a hang-up must not end the run.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no library asks without setting a handler")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
