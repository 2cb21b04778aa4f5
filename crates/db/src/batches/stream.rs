//! The end of the batches that the caller holds, and the other end.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::check::LeftOut;
use super::write::{Batch, Written};

/// One thing that [`Batches`] gives.
#[derive(Debug, PartialEq)]
pub enum Output<N> {
    /// The next batch.
    Batch(Batch),
    /// The next batch did not fit in memory.
    NoMemory,
    /// What was gathered from one of the scan's items.
    Note(N),
    /// There are no more batches. It counts the games of all parts.
    End(LeftOut),
}

enum Message<N> {
    Ready(Output<N>),
    Writing(Receiver<Written>),
}

/// An outbox, and the batches that come from it. So many messages may wait between them.
pub(super) fn channel<N>(capacity: usize) -> (Outbox<N>, Batches<N>) {
    let (sender, messages) = crossbeam_channel::bounded(capacity);
    let is_dropped = Arc::<AtomicBool>::default();
    let batches = Batches {
        messages,
        writing: None,
        end: None,
        is_dropped: is_dropped.clone(),
    };
    (Outbox { sender, is_dropped }, batches)
}

/// The caller has dropped the batches.
#[derive(Clone, Copy)]
pub(super) struct Stopped;

pub(super) struct Outbox<N> {
    sender: Sender<Message<N>>,
    is_dropped: Arc<AtomicBool>,
}

impl<N> Outbox<N> {
    pub(super) fn send(&self, output: Output<N>) -> Result<(), Stopped> {
        self.sender.send(Message::Ready(output)).or(Err(Stopped))
    }

    pub(super) fn send_batch(&self, batch: Receiver<Written>) -> Result<(), Stopped> {
        self.sender.send(Message::Writing(batch)).or(Err(Stopped))
    }

    /// For work that goes on for long without sending.
    pub(super) fn check(&self) -> Result<(), Stopped> {
        if self.is_dropped.load(Ordering::Relaxed) {
            return Err(Stopped);
        }
        Ok(())
    }
}

/// Batches that are being made. Dropping it stops the threads, and does not wait for them.
pub struct Batches<N> {
    messages: Receiver<Message<N>>,
    writing: Option<Receiver<Written>>,
    end: Option<LeftOut>,
    is_dropped: Arc<AtomicBool>,
}

impl<N> Batches<N> {
    /// Gives the next output, or `None` if it is not ready after about `timeout`. The end is given
    /// again and again.
    ///
    /// # Panics
    ///
    /// One of the threads has panicked.
    pub fn next_within(&mut self, timeout: Duration) -> Option<Output<N>> {
        if let Some(left_out) = self.end {
            return Some(Output::End(left_out));
        }
        let writing = match &self.writing {
            Some(writing) => writing,
            None => match receive(&self.messages, timeout)? {
                Message::Writing(writing) => self.writing.insert(writing),
                Message::Ready(output) => {
                    if let Output::End(left_out) = output {
                        self.end = Some(left_out);
                    }
                    return Some(output);
                }
            },
        };
        let written = receive(writing, timeout)?;
        self.writing = None;
        Some(written.map_or(Output::NoMemory, Output::Batch))
    }
}

fn receive<M>(channel: &Receiver<M>, timeout: Duration) -> Option<M> {
    let received = channel.recv_timeout(timeout);
    // Batches that were cut short must not look whole.
    assert!(
        !matches!(received, Err(RecvTimeoutError::Disconnected)),
        "a thread that was making batches has panicked"
    );
    received.ok()
}

impl<N> Drop for Batches<N> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

impl<N> fmt::Debug for Batches<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches").finish_non_exhaustive()
    }
}
