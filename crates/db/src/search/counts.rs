//! What a search has counted, apart from what it looks for.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::continuation::{Continuation, Continuations};
use super::tally::NextMove;

/// The counts of a [`Search`](crate::Search), which another process can send to be added to one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SearchCounts {
    pub(super) searched: u64,
    pub(super) games: u64,
    pub(super) hits: u64,
    pub(super) ranked_in_dan: u64,
    continuations: Continuations,
}

impl SearchCounts {
    /// Counts a game, given the move that follows each of its hits.
    #[inline]
    pub(super) fn add_game(&mut self, hits: impl Iterator<Item = Option<NextMove>>) {
        let before = self.hits;
        hits.for_each(|next| self.add_hit(next));
        self.end_game(self.hits > before);
    }

    #[inline]
    pub(super) fn add_hit(&mut self, next: Option<NextMove>) {
        self.hits += 1;
        (self.continuations).extend(next.and_then(NextMove::continuation));
    }

    #[inline]
    pub(super) fn end_game(&mut self, has_hit: bool) {
        self.searched += 1;
        self.games += u64::from(has_hit);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.searched += other.searched;
        self.games += other.games;
        self.hits += other.hits;
        self.ranked_in_dan += other.ranked_in_dan;
        self.continuations.extend(other.continuations.iter());
    }

    /// The most frequent first.
    pub(super) fn continuations(&self) -> Vec<Continuation> {
        let mut all: Vec<_> = self.continuations.iter().collect();
        all.sort_by_key(|next| Reverse(next.hits()));
        all
    }
}
