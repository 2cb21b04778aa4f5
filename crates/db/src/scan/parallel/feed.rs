//! Cuts what a reader finds into batches, and hands them to the workers.

use std::any::Any;
use std::sync::Arc;

use super::batch::Batch;
use super::task::{Destination, Shared, Task};
use crate::scan::read::sink::{Flow, go_on_if};

/// Feeds the workers one part.
pub(super) struct Feeder<'a, T> {
    pub(super) shared: &'a Shared,
    pub(super) start_task: &'a mut dyn FnMut(Task<T>),
    pub(super) to: Arc<Destination<T>>,
    batch: Option<Batch>,
    batches_sent: u64,
}

impl<'a, T> Feeder<'a, T> {
    pub(super) fn new(
        shared: &'a Shared,
        start_task: &'a mut dyn FnMut(Task<T>),
        to: Destination<T>,
    ) -> Self {
        Self {
            shared,
            start_task,
            to: Arc::new(to),
            batch: None,
            batches_sent: 0,
        }
    }

    /// Lets `push` add to the open batch, and sends that if it is full.
    #[inline]
    pub(super) fn add(&mut self, push: impl FnOnce(&mut Batch)) -> Flow {
        let batch = self.batch.get_or_insert_with(|| self.shared.empty_batch());
        push(batch);
        if batch.weight() >= self.shared.batch_size() {
            self.flush();
        }
        self.flow()
    }

    /// Sends the open batch, and waits until there is room for another.
    pub(super) fn flush(&mut self) {
        let Some(mut batch) = self.batch.take() else {
            return;
        };
        batch.review();
        let (budget, part) = (&self.shared.budget, self.to.part);
        budget.reweigh(part, 0, self.shared.excess(&batch));
        (self.start_task)(Task::Work(batch, self.batches_sent, self.to.clone()));
        self.batches_sent += 1;
        budget.wait_for_room(part);
    }

    /// Sends a batch that was filled elsewhere, after the open one.
    pub(super) fn send(&mut self, batch: Batch) -> Flow {
        self.flush();
        self.batch = Some(batch);
        self.flush();
        self.flow()
    }

    /// Ends the part with a panic, for the caller to resume.
    pub(super) fn fail(self, panic: Box<dyn Any + Send>) {
        let _ = self.to.replies.send((self.batches_sent, Err(panic)));
    }

    pub(super) fn flow(&self) -> Flow {
        go_on_if(!self.shared.budget.is_cancelled())
    }
}
