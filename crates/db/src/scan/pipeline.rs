//! What the threads of a scan share: who does what next, and the order of the results.
//!
//! Every thread is alike. One that reads an input has a *lane*, and before each batch it reserves
//! the lane's next *slot*. If some thread is not reading, the batch is queued for it; otherwise the
//! reader does the work itself and nothing is copied. The consumer empties the slots lane by lane,
//! which is input order.
//!
//! A slot weighs on the budget until it is emptied. The first lane has a budget of its own, so the
//! lanes behind it can never starve it, and a thread that is out of budget works on queued batches
//! while it waits. That is why the threads cannot deadlock.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// The bytes of games in a full batch: enough to make locking rare, few enough to stay in cache.
const LARGEST_BATCH: usize = 256 << 10;
const SMALLEST_BATCH: usize = 8 << 10;
/// The bytes in flight for the input that the consumer has reached.
pub(super) const FIRST_LANE_BUDGET: usize = 4 << 20;
/// The bytes in flight past which no later input is read.
const BUDGET: usize = 32 << 20;

/// Batches `B` go from readers to other threads, and their results `R` go to the consumer.
pub(super) struct Pipeline<B, R> {
    state: Mutex<State<B, R>>,
    wake_threads: Condvar,
    wake_consumer: Condvar,
    cancelled: AtomicBool,
    /// What a slot weighs until its true weight is known, and the most that a batch should hold.
    slot_size: usize,
}

struct State<B, R> {
    lanes: VecDeque<Lane<R>>,
    lanes_done: usize,
    no_more_lanes: bool,
    queue: VecDeque<(Ticket, B)>,
    spare: Vec<B>,
    load: usize,
    batch_size: usize,
    threads: usize,
    /// Threads that are reading, and not waiting for budget.
    reading: usize,
    panic: Option<Box<dyn Any + Send>>,
}

struct Lane<R> {
    slots: VecDeque<Slot<R>>,
    slots_done: usize,
    load: usize,
    closed: bool,
}

struct Slot<R> {
    weight: usize,
    results: Option<R>,
}

/// Names a lane.
#[derive(Clone, Copy)]
pub(super) struct LaneId(usize);

/// The duty to fill one slot.
pub(super) struct Ticket {
    lane: LaneId,
    slot: usize,
    /// How many bytes of games the batch should hold; once it is complete, how many it does.
    pub(super) size: usize,
}

/// What a thread with no input should do.
pub(super) enum Task<B> {
    Help(Ticket, B),
    /// Take the next input and call `open_lane`, or call `end_lanes` if there is none.
    Read,
}

/// What a reader should do before it reads on.
pub(super) enum Turn<B> {
    /// Work on this batch, then ask again.
    Help(Ticket, B),
    /// Put the next games in this used batch, and `queue` it.
    Share(Ticket, B),
    /// Work on the next games as they come.
    Keep(Ticket),
}

/// What the consumer finds.
pub(super) enum Next<R> {
    Results(R),
    TimedOut,
    End,
}

impl<B, R> State<B, R> {
    fn lane(&mut self, id: LaneId) -> &mut Lane<R> {
        &mut self.lanes[id.0 - self.lanes_done]
    }

    fn slot(&mut self, ticket: &Ticket) -> &mut Slot<R> {
        let lane = self.lane(ticket.lane);
        &mut lane.slots[ticket.slot - lane.slots_done]
    }

    fn has_room(&mut self, id: LaneId) -> bool {
        if id.0 == self.lanes_done {
            self.lane(id).load < FIRST_LANE_BUDGET
        } else {
            self.load < BUDGET
        }
    }

    fn is_finished(&self) -> bool {
        self.no_more_lanes && self.lanes.iter().all(|lane| lane.closed)
    }
}

impl<B, R> Pipeline<B, R> {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            state: Mutex::new(State {
                lanes: VecDeque::new(),
                lanes_done: 0,
                no_more_lanes: false,
                queue: VecDeque::new(),
                spare: Vec::new(),
                load: 0,
                batch_size: SMALLEST_BATCH,
                threads: 0,
                reading: 0,
                panic: None,
            }),
            wake_threads: Condvar::new(),
            wake_consumer: Condvar::new(),
            cancelled: AtomicBool::new(false),
            // Smaller batches let more threads share one input within the same budget.
            slot_size: (FIRST_LANE_BUDGET / 4 / threads).clamp(4 * SMALLEST_BATCH, LARGEST_BATCH),
        }
    }

    /// A panic cancels the scan, and nothing but that fact is read afterwards.
    fn lock(&self) -> MutexGuard<'_, State<B, R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sleep<'a>(&self, state: MutexGuard<'a, State<B, R>>) -> MutexGuard<'a, State<B, R>> {
        let woken = self.wake_threads.wait(state);
        woken.unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the calling thread among those that take tasks.
    pub(super) fn join(&self) {
        self.lock().threads += 1;
    }

    /// Waits for something to do. `None` ends the thread.
    pub(super) fn next_task(&self) -> Option<Task<B>> {
        let mut state = self.lock();
        while !self.is_cancelled() {
            if let Some((ticket, batch)) = state.queue.pop_front() {
                return Some(Task::Help(ticket, batch));
            } else if state.is_finished() {
                break;
            } else if !state.no_more_lanes && state.load < BUDGET {
                state.reading += 1;
                return Some(Task::Read);
            }
            state = self.sleep(state);
        }
        None
    }

    /// Lanes must be opened in input order.
    pub(super) fn open_lane(&self) -> LaneId {
        let mut state = self.lock();
        state.lanes.push_back(Lane {
            slots: VecDeque::new(),
            slots_done: 0,
            load: 0,
            closed: false,
        });
        LaneId(state.lanes_done + state.lanes.len() - 1)
    }

    pub(super) fn close_lane(&self, id: LaneId) {
        self.stop_reading(|state| state.lane(id).closed = true);
    }

    pub(super) fn end_lanes(&self) {
        self.stop_reading(|state| state.no_more_lanes = true);
    }

    fn stop_reading(&self, note: impl FnOnce(&mut State<B, R>)) {
        let mut state = self.lock();
        note(&mut state);
        state.reading -= 1;
        if state.is_finished() {
            self.wake_threads.notify_all();
        }
        drop(state);
        self.wake_consumer.notify_one();
    }

    /// Waits until the lane may take another batch. `None` means that the scan was cancelled.
    pub(super) fn next_turn(&self, id: LaneId, may_share: bool) -> Option<Turn<B>>
    where
        B: Default,
    {
        let mut state = self.lock();
        loop {
            if self.is_cancelled() {
                return None;
            }
            let (room, helpers) = (state.has_room(id), state.threads - state.reading);
            if (!room || helpers == 0)
                && let Some((ticket, batch)) = state.queue.pop_front()
            {
                return Some(Turn::Help(ticket, batch));
            } else if room {
                break;
            }
            state.reading -= 1;
            state = self.sleep(state);
            state.reading += 1;
        }
        let (size, weight) = (state.batch_size, self.slot_size);
        state.load += weight;
        let lane = state.lane(id);
        let slot = lane.slots_done + lane.slots.len();
        lane.load += weight;
        lane.slots.push_back(Slot {
            weight,
            results: None,
        });
        let ticket = Ticket {
            lane: id,
            slot,
            size,
        };
        // Three batches each keep the helpers busy while the reader works on one of its own.
        Some(
            if may_share && state.queue.len() < 3 * (state.threads - state.reading) {
                Turn::Share(ticket, state.spare.pop().unwrap_or_default())
            } else {
                Turn::Keep(ticket)
            },
        )
    }

    /// Hands a batch to the first thread that is free.
    pub(super) fn queue(&self, ticket: Ticket, batch: B) {
        let mut state = self.lock();
        self.reweigh(&mut state, &ticket, ticket.size.max(self.slot_size));
        state.queue.push_back((ticket, batch));
        drop(state);
        self.wake_threads.notify_one();
    }

    /// Puts in their slot the results of a batch, which take up `weight` bytes.
    pub(super) fn fill(&self, ticket: Ticket, results: R, weight: usize, used: Option<B>) {
        let mut state = self.lock();
        state.spare.extend(used);
        // Results can be many times the size of their games. Smaller batches then keep the true
        // weight of a slot near the weight that was reserved for it.
        let fitting = ticket.size as u64 * self.slot_size as u64 / weight.max(1) as u64;
        let largest = self.slot_size.min(2 * state.batch_size);
        state.batch_size = fitting.clamp(SMALLEST_BATCH as u64, largest as u64) as usize;

        self.reweigh(&mut state, &ticket, weight);
        state.slot(&ticket).results = Some(results);
        let is_next = ticket.lane.0 == state.lanes_done && ticket.slot == state.lanes[0].slots_done;
        drop(state);
        if is_next {
            self.wake_consumer.notify_one();
        }
    }

    fn reweigh(&self, state: &mut State<B, R>, ticket: &Ticket, weight: usize) {
        let old = std::mem::replace(&mut state.slot(ticket).weight, weight);
        self.shift_load(state, ticket.lane, old, weight);
    }

    fn shift_load(&self, state: &mut State<B, R>, id: LaneId, old: usize, new: usize) {
        let (was_full, had_room) = (state.load >= BUDGET, state.has_room(id));
        state.load = state.load - old + new;
        let lane = state.lane(id);
        lane.load = lane.load - old + new;
        if (was_full && state.load < BUDGET) || (!had_room && state.has_room(id)) {
            self.wake_threads.notify_all();
        }
    }

    /// Waits for the next results in input order, and passes on a panic from any thread.
    pub(super) fn take(&self, deadline: Option<Instant>) -> Next<R> {
        let mut state = self.lock();
        loop {
            if let Some(panic) = state.panic.take() {
                drop(state);
                resume_unwind(panic);
            }
            if self.is_cancelled() || (state.lanes.is_empty() && state.no_more_lanes) {
                return Next::End;
            }
            if let Some(lane) = state.lanes.front_mut() {
                let ready = lane.slots.pop_front_if(|slot| slot.results.is_some());
                if let Some(Slot {
                    weight,
                    results: Some(results),
                }) = ready
                {
                    lane.slots_done += 1;
                    let first = LaneId(state.lanes_done);
                    self.shift_load(&mut state, first, weight, 0);
                    return Next::Results(results);
                } else if lane.closed && lane.slots.is_empty() {
                    state.lanes.pop_front();
                    state.lanes_done += 1;
                    if state.load >= BUDGET {
                        // The lane that is now first has a budget of its own.
                        self.wake_threads.notify_all();
                    }
                    continue;
                }
            }
            state = match deadline.map(|end| end.saturating_duration_since(Instant::now())) {
                Some(left) if left.is_zero() => return Next::TimedOut,
                Some(left) => {
                    let woken = self.wake_consumer.wait_timeout(state, left);
                    woken.unwrap_or_else(PoisonError::into_inner).0
                }
                None => {
                    let woken = self.wake_consumer.wait(state);
                    woken.unwrap_or_else(PoisonError::into_inner)
                }
            };
        }
    }

    /// Ends the scan. A `panic` is handed to the consumer.
    pub(super) fn cancel(&self, panic: Option<Box<dyn Any + Send>>) {
        // Under the lock, so that no thread sees the old value and then misses the call.
        let mut state = self.lock();
        if !self.cancelled.swap(true, Ordering::Relaxed) {
            state.panic = panic;
        }
        self.wake_threads.notify_all();
        self.wake_consumer.notify_one();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
