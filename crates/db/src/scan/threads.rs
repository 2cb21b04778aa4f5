//! The threads of a scan, and the end of it that the caller holds.

use std::iter::Peekable;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use kifu::{Game, GameBuf};

use super::Scan;
use super::pipeline::{self, FIRST_LANE_BUDGET, LaneId, Next, Task, Ticket, Turn};
use super::read::{Flow, Input, InputReader, Inputs, Note, Sink};
use super::results::{Item, Results};
use super::sources::{Change, Sources};
use super::worker::{Work, Worker};
use crate::Record;

/// How many plain files a thread takes at once. Each archive is taken alone.
const FILES_IN_A_LANE: usize = 64;
/// What a game weighs beside its bytes, so that a batch of tiny games is bounded too.
const GAME_OVERHEAD: usize = size_of::<GameBuf>() + size_of::<Step>();

type Pipeline<T> = pipeline::Pipeline<Batch, Results<T>>;

/// The items of a running [`Scan`], in input order.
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
    pipeline: Arc<Pipeline<T>>,
    results: Results<T>,
    games_left: u64,
}

impl<T> Stream<T> {
    /// Waits for the next item. `None` is the end.
    ///
    /// # Panics
    ///
    /// A panic in the work resumes here.
    pub fn next_item(&mut self) -> Option<Item<'_, T>> {
        self.wait_until(|| None);
        let item = self.results.next_item(&mut self.games_left);
        if self.games_left == 0 {
            self.pipeline.cancel(None);
        }
        item
    }

    /// Waits for at most `timeout`, and says whether [`next_item`](Self::next_item) would now
    /// return at once.
    ///
    /// # Panics
    ///
    /// A panic in the work resumes here.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.wait_until(|| Instant::now().checked_add(timeout))
    }

    fn wait_until(&mut self, deadline: impl FnOnce() -> Option<Instant>) -> bool {
        if self.results.has_item() || self.games_left == 0 {
            return true;
        }
        let deadline = deadline();
        while !self.results.has_item() {
            match self.pipeline.take(deadline) {
                Next::Results(results) => self.results = results,
                Next::TimedOut => return false,
                Next::End => break,
            }
        }
        true
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        // No join: a thread may be blocked on a pipe that nobody will ever write to.
        self.pipeline.cancel(None);
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

pub(super) fn start<S, T: Send + 'static>(
    scan: Scan,
    init: impl Fn() -> S + Send + Sync + 'static,
    work: impl Fn(&mut S, &Record<'_>, &mut Vec<u8>) -> Result<T, kifu::Error> + Send + Sync + 'static,
) -> Stream<T> {
    let (threads, games_left) = (scan.threads(), scan.selection.games_allowed());
    let stream = Stream {
        pipeline: Arc::new(Pipeline::new(threads)),
        results: Results::default(),
        games_left,
    };
    let inputs = Mutex::new(Inputs::new(&scan.paths).peekable());
    let pipeline = stream.pipeline.clone();
    let body = Arc::new(move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut state = init();
            let work = |record: &Record<'_>, output: &mut Vec<u8>| work(&mut state, record, output);
            take_tasks(&scan, &inputs, &pipeline, &mut Worker::new(&scan, work));
        }));
        if let Err(panic) = outcome {
            pipeline.cancel(Some(panic));
        }
    });
    for started in 0..threads {
        let body = body.clone();
        // If the system runs out of threads, those that did start give the same results.
        if let Err(error) = thread::Builder::new()
            .name("kifu-scan".into())
            .spawn(move || body())
        {
            assert!(
                started > 0,
                "no thread could be started for the scan: {error}"
            );
            break;
        }
    }
    stream
}

fn take_tasks<T>(
    scan: &Scan,
    inputs: &Mutex<Peekable<Inputs>>,
    pipeline: &Pipeline<T>,
    worker: &mut Worker<impl Work<T>>,
) {
    pipeline.join();
    let mut reader = InputReader::new(scan);
    while let Some(task) = pipeline.next_task() {
        if let Task::Help(ticket, batch) = task {
            batch.process(ticket, worker, pipeline);
        } else if let Some((lane, group)) = open_lane(inputs, pipeline) {
            let mut feeder = Feeder {
                pipeline,
                worker,
                lane,
                open: None,
            };
            let _ = group
                .into_iter()
                .try_for_each(|input| reader.read(input, &mut feeder));
            feeder.flush();
            pipeline.close_lane(lane);
        }
    }
}

fn open_lane<T>(
    inputs: &Mutex<Peekable<Inputs>>,
    pipeline: &Pipeline<T>,
) -> Option<(LaneId, Vec<Input>)> {
    // The lock is held until the lane is open, which keeps lanes in input order.
    let mut inputs = inputs.lock().unwrap_or_else(PoisonError::into_inner);
    let plain = std::iter::from_fn(|| inputs.next_if(Input::is_plain));
    let mut group: Vec<Input> = plain.take(FILES_IN_A_LANE).collect();
    if group.is_empty() {
        group.extend(inputs.next());
    }
    if group.is_empty() {
        pipeline.end_lanes();
        return None;
    }
    Some((pipeline.open_lane(), group))
}

/// Copies of games, on their way to a thread that has nothing to read.
#[derive(Default)]
struct Batch {
    steps: Vec<(Change, Step)>,
    sources: Sources,
    /// Buffers that outlive the batch, and the most bytes that each has held.
    games: Vec<(GameBuf, usize)>,
    games_used: usize,
}

enum Step {
    Game,
    Note(Box<Note>),
}

impl Batch {
    fn push(&mut self, source: &str, step: Step) {
        self.steps.push((self.sources.push(source), step));
    }

    fn push_game(&mut self, source: &str, game: &Game<'_>) {
        match self.games.get_mut(self.games_used) {
            Some((buffer, most)) => {
                buffer.set(game);
                *most = game.bytes().len().max(*most);
            }
            None => self.games.push((game.to_buf(), game.bytes().len())),
        }
        self.games_used += 1;
        self.push(source, Step::Game);
    }

    fn process<T>(
        mut self,
        ticket: Ticket,
        worker: &mut Worker<impl Work<T>>,
        pipeline: &Pipeline<T>,
    ) {
        let mut results = Results::default();
        let mut games = self.games.iter();
        for (change, step) in self
            .steps
            .drain(..)
            .take_while(|_| !pipeline.is_cancelled())
        {
            let source = self.sources.take(change);
            if let Step::Note(note) = step {
                results.push_note(source, *note);
            } else if let Some((game, _)) = games.next() {
                worker.process(source, &game.as_game(), &mut results);
            }
        }
        self.games_used = 0;
        // In time each buffer would grow to the size of the largest game in the database.
        if self.games.iter().map(|(_, most)| most).sum::<usize>() > 2 * ticket.size {
            self.games.clear();
        }
        let weight = results.seal();
        pipeline.fill(ticket, results, weight, Some(self));
    }
}

/// Cuts what a thread reads into the batches of its lane.
struct Feeder<'a, W, T> {
    pipeline: &'a Pipeline<T>,
    worker: &'a mut Worker<W>,
    lane: LaneId,
    open: Option<Open<T>>,
}

struct Open<T> {
    ticket: Ticket,
    size: usize,
    contents: Contents<T>,
}

enum Contents<T> {
    Shared(Batch),
    Kept(Results<T>),
}

impl<W: Work<T>, T> Feeder<'_, W, T> {
    /// Lets `push` put something of `size` bytes in the open batch, or in a new one.
    fn add(&mut self, size: usize, push: impl FnOnce(&mut Contents<T>, &mut Worker<W>)) -> Flow {
        // A game that fills the budget has no other to run beside, and is not worth a copy.
        let is_huge = size >= FIRST_LANE_BUDGET;
        if is_huge {
            self.flush();
        }
        let open = match &mut self.open {
            Some(open) => open,
            None => {
                let open = self.open_batch(!is_huge)?;
                self.open.insert(open)
            }
        };
        push(&mut open.contents, self.worker);
        open.size += size;
        if open.size >= open.ticket.size {
            self.flush();
        }
        self.proceed()
    }

    fn open_batch(&mut self, may_share: bool) -> ControlFlow<(), Open<T>> {
        while let Some(turn) = self.pipeline.next_turn(self.lane, may_share) {
            let (ticket, contents) = match turn {
                Turn::Help(ticket, batch) => {
                    batch.process(ticket, self.worker, self.pipeline);
                    continue;
                }
                Turn::Share(ticket, batch) => (ticket, Contents::Shared(batch)),
                Turn::Keep(ticket) => (ticket, Contents::Kept(Results::default())),
            };
            return ControlFlow::Continue(Open {
                ticket,
                size: 0,
                contents,
            });
        }
        ControlFlow::Break(())
    }

    fn proceed(&self) -> Flow {
        if self.pipeline.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn flush(&mut self) {
        let Some(Open {
            mut ticket,
            size,
            contents,
        }) = self.open.take()
        else {
            return;
        };
        ticket.size = size;
        match contents {
            Contents::Shared(batch) => self.pipeline.queue(ticket, batch),
            Contents::Kept(mut results) => {
                let weight = results.seal();
                self.pipeline.fill(ticket, results, weight, None);
            }
        }
    }
}

impl<W: Work<T>, T> Sink for Feeder<'_, W, T> {
    fn game(&mut self, source: &str, game: &Game<'_>) -> Flow {
        let size = game.bytes().len() + source.len() + GAME_OVERHEAD;
        self.add(size, |contents, worker| match contents {
            Contents::Shared(batch) => batch.push_game(source, game),
            Contents::Kept(results) => worker.process(source, game, results),
        })
    }

    fn note(&mut self, source: &str, note: Note) -> Flow {
        self.add(note.weight() + source.len(), |contents, _| match contents {
            Contents::Shared(batch) => batch.push(source, Step::Note(Box::new(note))),
            Contents::Kept(results) => results.push_note(source, note),
        })
    }

    fn before_read(&mut self, hurry: bool) -> Flow {
        if hurry {
            self.flush();
        }
        self.proceed()
    }
}
