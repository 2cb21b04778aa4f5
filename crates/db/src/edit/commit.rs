//! Putting finished files in their place, several at once.

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender};
use kifu_output::{OutputFile, Stamp, cannot_write};

use super::notice::Totals;

/// A commit mostly waits for the disk, and the disk serves many that wait together as one.
const THREADS: usize = 16;

/// A file that is being written, and does not have its name yet.
pub(super) struct Draft {
    pub(super) file: OutputFile,
    pub(super) path: PathBuf,
    /// The stamp that the file it replaces must still have.
    pub(super) replaces: Option<Stamp>,
}

/// What has changed in a file that has been committed.
type Outcome = io::Result<Totals>;

/// Dropping it waits for the commits that were started, so that none leaves a temporary name.
pub(super) struct Committer {
    drafts: Option<Sender<(Draft, Totals)>>,
    pub(super) outcomes: Receiver<Outcome>,
    threads: Vec<JoinHandle<()>>,
}

impl Committer {
    pub(super) fn start() -> io::Result<Self> {
        let (drafts, queue) = crossbeam_channel::bounded::<(Draft, Totals)>(THREADS);
        let (report, outcomes) = crossbeam_channel::unbounded();
        let spawn = |_| {
            let (queue, report) = (queue.clone(), report.clone());
            thread::Builder::new()
                .name("kifu-commit".into())
                .spawn(move || {
                    for (draft, totals) in queue {
                        let _ = report.send(draft.commit().map(|()| totals));
                    }
                })
        };
        // If the system runs out of threads, those that did start are enough.
        let mut threads = vec![spawn(0)?];
        threads.extend((1..THREADS).flat_map(spawn));
        Ok(Self {
            drafts: Some(drafts),
            outcomes,
            threads,
        })
    }

    pub(super) fn commit(&self, draft: Draft, totals: Totals) {
        if let Some(drafts) = &self.drafts {
            // The threads end only after `drafts` is dropped.
            let _ = drafts.send((draft, totals));
        }
    }

    pub(super) fn wait(&mut self) {
        self.drafts = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Drop for Committer {
    fn drop(&mut self) {
        self.wait();
    }
}

impl Draft {
    fn commit(mut self) -> io::Result<()> {
        if let Some(stamp) = self.replaces {
            self.file.replace_only(stamp);
        }
        (self.file.finish()).map_err(|error| cannot_write(self.path.display(), &error))
    }
}
