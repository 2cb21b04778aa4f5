//! The end of a scan that the caller holds.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::budget::Budget;
use super::results::Results;
use super::task::{Outcome, Reply};
use crate::scan::item::{Given, Item};
use crate::scan::sync::lock;

/// The items of a running [`Scan`](crate::Scan), in input order.
///
/// Dropping it cancels the scan and does not wait: each thread ends at its next game or read.
///
/// ```
/// use std::time::Duration;
/// use kifu_db::{Item, Scan};
///
/// # let folder = tempfile::tempdir()?;
/// # std::fs::write(folder.path().join("a.sgf"), "(;B[pd])(;B[dd])")?;
/// let mut stream = Scan::new([&folder]).stream(|| (), |_, record, _| Ok(record.game().to_buf()));
/// let mut games = Vec::new();
/// loop {
///     while !stream.wait(Duration::from_millis(50)) {
///         // Look for a signal here, and drop the stream to stop.
///     }
///     match stream.next_item() {
///         Some(Item::Game { value, .. }) => games.push(value),
///         Some(_) => {}
///         None => break,
///     }
/// }
/// assert_eq!(games[1].as_game().bytes(), b"(;B[dd])");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Stream<T> {
    budget: Arc<Budget>,
    parts: Receiver<Receiver<Reply<T>>>,
    part: Option<Part<T>>,
    results: Results<T>,
    games_left: u64,
}

/// Puts the results of one part's batches back in order.
struct Part<T> {
    replies: Receiver<Reply<T>>,
    /// The mutex only makes the stream `Sync`, which a panic's payload is not.
    early: Mutex<BTreeMap<u64, Outcome<T>>>,
    next: u64,
}

impl<T> Stream<T> {
    pub(super) fn new(
        budget: Arc<Budget>,
        parts: Receiver<Receiver<Reply<T>>>,
        games_left: u64,
    ) -> Self {
        Self {
            budget,
            parts,
            part: None,
            results: Results::default(),
            games_left,
        }
    }

    /// Waits for the next item. `None` is the end.
    ///
    /// # Panics
    ///
    /// A panic in the work resumes here.
    #[inline]
    pub fn next_item(&mut self) -> Option<Item<'_, T>> {
        match self.next_given()? {
            Given::Item(item) => Some(item),
            Given::Piece(_) => unreachable!("no stream of a caller's asks for pieces"),
        }
    }

    #[inline]
    pub(crate) fn next_given(&mut self) -> Option<Given<'_, T>> {
        while !self.is_ready() {
            self.wait(Duration::MAX);
        }
        let given = self.results.next().filter(|_| self.games_left > 0);
        self.games_left -= u64::from(matches!(given, Some(Given::Item(Item::Game { .. }))));
        if self.games_left == 0 {
            self.budget.cancel();
        }
        given
    }

    /// Waits for at most `timeout`, and says whether [`next_item`](Self::next_item) would now
    /// return at once.
    ///
    /// # Panics
    ///
    /// A panic in the work resumes here.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        if self.is_ready() {
            return true;
        }
        let deadline = Instant::now().checked_add(timeout);
        while !self.is_ready() {
            match self.advance(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) if self.part.is_none() => self.games_left = 0,
                Err(RecvTimeoutError::Disconnected) => {
                    self.part = None;
                    self.budget.end_part();
                }
            }
        }
        true
    }

    fn is_ready(&self) -> bool {
        self.results.has_next() || self.games_left == 0
    }

    /// Takes the next part, or the next results of the current one.
    fn advance(&mut self, deadline: Option<Instant>) -> Result<(), RecvTimeoutError> {
        let Some(part) = &mut self.part else {
            self.part = Some(Part {
                replies: receive(&self.parts, deadline)?,
                early: Mutex::default(),
                next: 0,
            });
            return Ok(());
        };
        let Some(outcome) = lock(&part.early).remove(&part.next) else {
            let (number, outcome) = receive(&part.replies, deadline)?;
            lock(&part.early).insert(number, outcome);
            return Ok(());
        };
        part.next += 1;
        self.results = *outcome.unwrap_or_else(|panic| {
            self.games_left = 0;
            self.budget.cancel();
            resume_unwind(panic)
        });
        (self.budget).reweigh(self.budget.first(), self.results.weight(), 0);
        self.results.restore();
        // Results with no item may keep coming, and then receiving never times out.
        if !self.is_ready() && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(RecvTimeoutError::Timeout);
        }
        Ok(())
    }
}

fn receive<M>(channel: &Receiver<M>, deadline: Option<Instant>) -> Result<M, RecvTimeoutError> {
    match deadline {
        Some(deadline) => channel.recv_deadline(deadline),
        None => Ok(channel.recv()?),
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        // No join: a thread may be blocked on a pipe that nobody will ever write to.
        self.budget.cancel();
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}
