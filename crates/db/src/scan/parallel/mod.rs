//! A scan on threads of its own.
//!
//! ```text
//! parts ──> readers ──(one bounded channel of tasks)──> workers ──(a channel a part)──> stream
//! ```
//!
//! A reader takes the next part, unpacks it, finds its games and copies them into batches. Workers
//! turn batches into results. The stream takes the parts in order, and in each the batches in order.
//!
//! Only readers wait: for the budget, for a worker, or for an earlier part's charset evidence. The
//! part that the caller has reached never waits for a later one, so there is no deadlock. The
//! workers are no rayon pool because each has a state that need not be `Send`.

mod batch;
mod budget;
mod feed;
mod guess;
mod ranges;
mod results;
mod spill;
pub(crate) mod stream;
mod task;

use std::io::BufRead;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread;

use crossbeam_channel::{Receiver, Sender};
use kifu_go::records::OgsRecord;
use kifu_input::Entry;

use self::feed::Feeder;
use self::stream::Stream;
use self::task::{Destination, Reply, Shared, Task};
use super::item::Note;
use super::read::PartReader;
use super::read::sink::{Flow, Found, Sink};
use super::settings::Settings;
use super::source::evidence::Reviewer;
use super::source::parts::Parts;
use super::source::plain::PlainFile;
use super::sync::lock;
use super::work::Work;

/// The parts that no reader has taken, and the channel that tells the stream of each that one does.
type Queue<T> = Mutex<(Parts, Sender<Receiver<Reply<T>>>)>;

/// `with_work` lends a thread its own copy of the work.
pub(super) fn start<T: Send + 'static>(
    settings: Settings,
    with_work: impl Fn(&dyn Fn(Work<'_, T>)) + Send + Sync + 'static,
) -> Stream<T> {
    let (order, parts) = crossbeam_channel::unbounded();
    let queue = Mutex::new((Parts::new(&settings), order));
    let shared = Arc::new(Shared::new(settings));
    let games_allowed = shared.settings.selection.games_allowed();
    let stream = Stream::new(shared.budget.clone(), parts, games_allowed);
    let threads = shared.threads;
    if threads == 1 {
        spawn("kifu-scan", 1, move || {
            with_work(&|work| read_parts(&shared, &queue, &mut task::runner(&shared, work)));
        });
        return stream;
    }
    let (sender, tasks) = crossbeam_channel::bounded(2 * threads);
    let for_workers = shared.clone();
    spawn("kifu-scan", threads, move || {
        with_work(&|work| tasks.iter().for_each(task::runner(&for_workers, work)));
    });
    spawn("kifu-read", threads, move || {
        read_parts(&shared, &queue, &mut |task| drop(sender.send(task)));
    });
    stream
}

/// `body` is dropped when the last of the threads ends.
pub(crate) fn spawn(name: &str, threads: usize, body: impl Fn() + Send + Sync + 'static) {
    let body = Arc::new(body);
    for started in 0..threads {
        let (builder, body) = (thread::Builder::new().name(name.into()), body.clone());
        // If the system runs out of threads, those that did start give the same results.
        if let Err(error) = builder.spawn(move || body()) {
            assert!(
                started > 0,
                "no thread could be started for the scan: {error}"
            );
            break;
        }
    }
}

fn read_parts<T>(shared: &Shared, queue: &Queue<T>, start_task: &mut dyn FnMut(Task<T>)) {
    let mut reader = PartReader::new(&shared.settings, &shared.unpacking);
    loop {
        // The lock keeps the parts in input order.
        let mut queue = lock(queue);
        let (replies, receiver) = crossbeam_channel::unbounded();
        let (part, spill) = (shared.budget.start_part(), Arc::default());
        let _ = queue.1.send(receiver);
        let mut feeder = Feeder::new(
            shared,
            start_task,
            Destination {
                part,
                replies,
                spill,
            },
        );
        let read = catch_unwind(AssertUnwindSafe(|| {
            let part = queue.0.next();
            drop(queue);
            reader.read(part?, &mut feeder).continue_value()?;
            feeder.flush();
            feeder.flow().continue_value()
        }));
        match read {
            Ok(Some(())) => {}
            Ok(None) => return,
            Err(panic) => return feeder.fail(panic),
        }
    }
}

impl<T> Sink for Feeder<'_, T> {
    #[inline]
    fn take(&mut self, source: &str, found: Found<'_>, reviewer: &Arc<Reviewer>) -> Flow {
        self.add(|batch| match found {
            Found::Game(game) => batch.push_game(source, game, reviewer),
            Found::Note(note) => batch.push_note(source, note),
        })
    }

    fn note(&mut self, note: Note) -> Flow {
        self.add(|batch| batch.push_note("", note))
    }

    fn defer(&mut self, source: &str, record: (u64, OgsRecord<'_>)) -> Option<Flow> {
        Some(self.add(|batch| batch.push_ogs(source, record)))
    }

    fn before_read(&mut self, may_stall: bool) -> Flow {
        if may_stall {
            self.flush();
        }
        self.flow()
    }

    fn divide(
        &mut self,
        stream: &mut kifu_input::Stream<'_>,
        entry: &Entry,
        reviewer: &Arc<Reviewer>,
    ) -> Option<Flow> {
        if self.shared.threads == 1 {
            return None;
        }
        let file = PlainFile::behind(stream, entry, 4 * self.shared.largest_batch() as u64)?;
        let counted = stream.fill_buf().ok()?.len() as u64;
        Some(ranges::read(file, counted, reviewer, self))
    }
}
