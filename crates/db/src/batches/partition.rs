//! Divides the positions of the games among the parts.
//!
//! Every part reads and counts all the games, and the parts take a batch's worth of positions in
//! turn. So they need not talk to each other, and a limit or a shard means what it does for one.

use std::iter;
use std::time::Duration;

use kifu_go::internal::Snapshots;

use super::batching::Batching;
use super::check::{Checked, LeftOut, LegalGame, commonest_size};
use super::shuffle::Shuffler;
use super::stream::{Outbox, Output, Stopped};
use crate::scan::item::Item;
use crate::scan::parallel::stream::Stream;

/// The batches have the size of board that is commonest in so many of the first games.
const GAMES_FOR_SIZE: usize = 100;
/// How long a game is waited for before looking whether the caller has gone.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Partitioner<'a, N> {
    batching: &'a Batching,
    snapshots: Snapshots,
    shuffler: Shuffler<'a, N>,
    outbox: &'a Outbox<N>,
    /// The positions so far, of all parts.
    counted: u64,
}

impl<'a, N> Partitioner<'a, N> {
    pub(super) fn new(
        batching: &'a Batching,
        shuffler: Shuffler<'a, N>,
        outbox: &'a Outbox<N>,
    ) -> Self {
        Self {
            batching,
            snapshots: Snapshots::new(&batching.features),
            shuffler,
            outbox,
            counted: 0,
        }
    }

    pub(super) fn run(
        mut self,
        mut games: Stream<Checked>,
        gather: fn(Item<'_, Checked>, &mut Vec<N>),
    ) -> Result<(), Stopped> {
        let outbox = self.outbox;
        let mut games = iter::from_fn(|| next_game(&mut games, gather, outbox).transpose()).fuse();
        let first = games.by_ref().take(GAMES_FOR_SIZE);
        let first = first.collect::<Result<Vec<_>, _>>()?;
        let mut left_out = LeftOut::new(commonest_size(&first));
        for game in first.into_iter().map(Ok).chain(games) {
            if let Some(game) = left_out.admit(game?) {
                self.deal(&game)?;
            }
        }
        // Ranks that train in step wait for ever if one has fewer batches than the others.
        let turns = self.counted.div_ceil(self.batch_size());
        let is_one_short = (1..=self.batching.part).contains(&(turns % self.batching.parts));
        self.shuffler.finish(is_one_short)?;
        outbox.send(Output::End(left_out))
    }

    fn deal(&mut self, game: &LegalGame) -> Result<(), Stopped> {
        let (Batching { part, parts, .. }, batch_size) = (self.batching, self.batch_size());
        let is_own = |turn: u64| turn % *parts == *part;
        let (first, mut position) = (self.counted, self.counted);
        self.counted += game.moves;
        if !(position / batch_size..self.counted.div_ceil(batch_size)).any(is_own) {
            return Ok(());
        }
        let mut pushed = Ok(());
        let replayed = self.snapshots.visit(&game.game.as_game(), |snapshot| {
            if is_own(position / batch_size) {
                pushed = self
                    .shuffler
                    .push(snapshot, game, (position - first) as usize);
            }
            position += 1;
            pushed.is_ok()
        });
        replayed.expect("a game that was checked can be replayed");
        pushed
    }

    fn batch_size(&self) -> u64 {
        self.batching.batch_size.get() as u64
    }
}

/// Passes on the notes that come before the game.
fn next_game<N>(
    games: &mut Stream<Checked>,
    gather: fn(Item<'_, Checked>, &mut Vec<N>),
    outbox: &Outbox<N>,
) -> Result<Option<Checked>, Stopped> {
    loop {
        outbox.check()?;
        if !games.wait(POLL_INTERVAL) {
            continue;
        }
        let mut notes = Vec::new();
        match games.next_item() {
            None => return Ok(None),
            Some(Item::Game { value, .. }) => return Ok(Some(value)),
            Some(item) => gather(item, &mut notes),
        }
        (notes.into_iter()).try_for_each(|note| outbox.send(Output::Note(note)))?;
    }
}
