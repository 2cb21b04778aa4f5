//! A charset detector that several threads use in input order.

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex};

use kifu::{CharsetDetector, CharsetRule, Game};

use super::sync::{lock, wait_while};

/// Whether the game's charset is a guess, which the games before it may improve.
pub(super) fn is_guessed(game: &Game<'_>) -> bool {
    matches!(
        game.charset_rule(),
        CharsetRule::Detected | CharsetRule::Default
    )
}

/// What the games of one archive, file or folder have shown of their charset so far.
#[derive(Default)]
pub(super) struct Evidence {
    detector: Mutex<CharsetDetector>,
    /// The numbers of the turns that have not been dropped.
    turns: Mutex<BTreeSet<u64>>,
    turn_ended: Condvar,
}

impl Evidence {
    /// A turn that comes after all those given so far.
    pub(super) fn turn(self: &Arc<Self>) -> Arc<Turn> {
        let mut turns = lock(&self.turns);
        let number = turns.last().map_or(0, |last| last + 1);
        turns.insert(number);
        let evidence = self.clone();
        Arc::new(Turn { evidence, number })
    }
}

/// A place in the queue for the detector. Dropping it never waits for the turns before it.
pub(super) struct Turn {
    evidence: Arc<Evidence>,
    number: u64,
}

impl Turn {
    /// Waits until the earlier turns are dropped, and gives the game in its likeliest charset.
    pub(super) fn review<'a>(&self, game: Game<'a>) -> Game<'a> {
        if !is_guessed(&game) {
            return game;
        }
        let evidence = &*self.evidence;
        let is_later = |turns: &mut BTreeSet<u64>| turns.first() != Some(&self.number);
        wait_while(&evidence.turns, &evidence.turn_ended, is_later);
        lock(&evidence.detector).review(game)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        lock(&self.evidence.turns).remove(&self.number);
        self.evidence.turn_ended.notify_all();
    }
}
