//! Locks that ignore poison. A panic reaches the caller in its place among the items, and ends the
//! scan there.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn wait_while<T>(mutex: &Mutex<T>, changed: &Condvar, test: impl FnMut(&mut T) -> bool) {
    drop(changed.wait_while(lock(mutex), test));
}
