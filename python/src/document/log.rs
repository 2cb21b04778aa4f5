//! Which nodes of a document were edited last, so that its cursors need not play all of it again.

use std::collections::VecDeque;

use kifu::NodeId;

/// A cursor that has missed more edits than this starts from the root.
const KEPT: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct EditLog {
    count: u64,
    latest: VecDeque<NodeId>,
}

impl EditLog {
    pub(crate) fn push(&mut self, node: NodeId) {
        self.count += 1;
        self.latest.push_front(node);
        self.latest.truncate(KEPT);
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The nodes that were edited after the first `count` edits, if all of them are still known.
    pub(crate) fn since(&self, count: u64) -> Option<Vec<NodeId>> {
        let missed = usize::try_from(self.count - count).ok()?;
        (missed <= self.latest.len()).then(|| self.latest.range(..missed).copied().collect())
    }
}
