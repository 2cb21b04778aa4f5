//! A charset detector that several threads use in input order.

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex};

use kifu::{CharsetDetector, CharsetRule, Game};

use crate::scan::sync::{lock, wait_while};

/// Whether the game's charset is a guess, which the games before it may improve.
pub(crate) fn is_guessed(game: &Game<'_>) -> bool {
    matches!(
        game.charset_rule(),
        CharsetRule::Detected | CharsetRule::Default
    )
}

/// What the games of one archive, file or folder have shown of their charset so far.
#[derive(Default)]
pub(crate) struct Evidence {
    detector: Mutex<CharsetDetector>,
    /// The numbers of the reviewers that have not been dropped.
    reviewers: Mutex<BTreeSet<u64>>,
    reviewer_ended: Condvar,
}

impl Evidence {
    /// A reviewer that comes after all those given so far.
    pub(crate) fn reviewer(self: &Arc<Self>) -> Arc<Reviewer> {
        let mut reviewers = lock(&self.reviewers);
        let number = reviewers.last().map_or(0, |last| last + 1);
        reviewers.insert(number);
        let evidence = self.clone();
        Arc::new(Reviewer { evidence, number })
    }
}

/// Reviews games with the detector, once those before it in the queue are gone.
/// Dropping it never waits for the reviewers before it.
pub(crate) struct Reviewer {
    evidence: Arc<Evidence>,
    number: u64,
}

impl Reviewer {
    /// Waits until the earlier reviewers are dropped, and gives the game in its likeliest charset.
    pub(crate) fn review<'a>(&self, game: Game<'a>) -> Game<'a> {
        if !is_guessed(&game) {
            return game;
        }
        let evidence = &*self.evidence;
        let is_later = |reviewers: &mut BTreeSet<u64>| reviewers.first() != Some(&self.number);
        wait_while(&evidence.reviewers, &evidence.reviewer_ended, is_later);
        lock(&evidence.detector).review(game)
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        lock(&self.evidence.reviewers).remove(&self.number);
        self.evidence.reviewer_ended.notify_all();
    }
}
