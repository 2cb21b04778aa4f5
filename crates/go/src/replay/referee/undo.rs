//! Goes back: to where a variation began, or to a checkpoint that a player has set.

use super::Referee;
use super::line::{Fork, Progress};
use crate::board::cell::EMPTY;
use crate::board::rules::Rules;
use crate::board::set::PointSet;
use crate::board::size::Size;

/// As `UNDO_LIMIT`, for checkpoints, of which there is one at every node.
const CHECKPOINT_LIMIT: usize = 1 << 23;

impl Referee {
    /// A referee that goes back by checkpoints, and is shown no parentheses.
    pub(crate) fn with_checkpoints(size: Size, rules: Option<Rules>) -> Referee {
        let mut referee = Referee::new(rules);
        referee.start(size);
        // With room to spare, the move after a checkpoint can always be taken back.
        referee.undo_limit = 2 * CHECKPOINT_LIMIT;
        referee
    }

    /// A copy to try moves on. It keeps no more of the past than judging them needs.
    pub(crate) fn without_past(&self) -> Referee {
        Referee {
            position: self.position.clone(),
            forks: Vec::new(),
            changes: Vec::new(),
            history: self.history.recent(),
            ..*self
        }
    }

    /// Sets a checkpoint, and gives the number of earlier ones that can still be gone back to.
    pub(crate) fn checkpoint(&mut self) -> usize {
        self.forget_beyond(CHECKPOINT_LIMIT);
        self.fork();
        self.forks.len() - 1
    }

    /// Goes back to the latest checkpoint and drops it. False if there is none.
    pub(crate) fn take_back(&mut self) -> bool {
        self.forks.pop().map(|fork| self.go_back(fork)).is_some()
    }

    pub(crate) fn emptied_since_checkpoint(&self) -> PointSet {
        let since = self.forks.last().map_or(0, |fork| fork.changes as usize);
        let emptied = self.changes[since..]
            .iter()
            .filter(|&&(place, before)| before != EMPTY && self.board().cell(place) == EMPTY);
        emptied.map(|(place, _)| place.point()).collect()
    }

    pub(super) fn start_variation(&mut self) -> bool {
        match std::mem::replace(&mut self.progress, Progress::Open) {
            Progress::Unopened => return true,
            Progress::Open => {}
            Progress::Ended(sibling) => self.go_back(sibling),
            Progress::Lost => {
                self.progress = Progress::Lost;
                return false;
            }
        }
        self.fork();
        self.limit_undo();
        true
    }

    #[inline]
    fn fork(&mut self) {
        self.forks.push(Fork {
            line: self.line,
            changes: self.changes.len() as u32,
            positions: self.history.len() as u32,
        });
        self.keeps_record = true;
    }

    #[inline]
    fn go_back(&mut self, fork: Fork) {
        for (place, cell) in self.changes.drain(fork.changes as usize..).rev() {
            self.position.set(place, cell);
        }
        self.history.truncate(fork.positions as usize);
        self.line = fork.line;
    }

    /// Forgets the open variations if they take too much. That costs nothing unless one of them
    /// has a sibling, so a game saved with a `(` before every move may be of any length.
    #[inline]
    pub(super) fn limit_undo(&mut self) {
        self.forget_beyond(self.undo_limit);
    }

    /// The limit must be a power of two.
    #[inline]
    fn forget_beyond(&mut self, limit: usize) {
        if (self.forks.len() | self.changes.len() | self.history.len()) >= limit {
            self.forks.clear();
            self.changes.clear();
            self.history.forget_old();
        }
    }
}
