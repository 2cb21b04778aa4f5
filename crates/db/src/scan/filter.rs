//! A last test of the selected games, by what is known of the inputs as a whole.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::record::Record;

/// Whether a game is taken.
pub(crate) type Test = Box<dyn FnMut(&Record<'_>) -> bool>;

/// Unlike a criterion, it is not inverted with the selection, and may remember the games it has seen.
pub(crate) trait Filter: Debug + Send + Sync + RefUnwindSafe {
    /// The test for one thread of one run.
    fn start(self: Arc<Self>) -> Test;

    /// Whether one test must see all the games, in order.
    fn needs_one_thread(&self) -> bool;
}
