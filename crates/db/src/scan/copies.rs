//! Leaving copies out of a scan, after a first scan that finds them.

use std::collections::{HashMap, HashSet};
use std::io;
use std::time::Duration;

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use super::item::Item;
use super::parallel::stream::Stream;
use crate::dedupe::finder::{Finder, Signature};
use crate::record::Record;

/// How long the first scan is waited for, before the caller is asked whether to go on.
const WAIT: Duration = Duration::from_millis(50);

/// A hash of a game's place and bytes. If a file changes between the scans, its new games are
/// unknown, and so are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity([u8; 16]);

impl Identity {
    fn of(record: &Record<'_>) -> Self {
        let place = xxh3_64_with_seed(record.source().as_bytes(), record.game().number());
        Self(xxh3_128_with_seed(record.game().bytes(), place).to_le_bytes())
    }
}

/// What the first scan learns of a game.
pub(super) struct Sighting {
    identity: Identity,
    signature: Signature,
    is_last_resort: bool,
}

impl Sighting {
    pub(super) fn new(record: &Record<'_>, signature: Signature, is_last_resort: bool) -> Self {
        Self {
            identity: Identity::of(record),
            signature,
            is_last_resort,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dropped {
    Always,
    /// The game is kept, but a file that is named twice gives it twice.
    AfterTheFirstTime,
}

/// The games that a scan leaves out.
#[derive(Debug)]
pub(super) struct Copies {
    games: HashMap<Identity, Dropped>,
    /// Then only one thread can tell which time is the first.
    pub(super) has_repeats: bool,
}

impl Copies {
    pub(super) fn find(
        mut first_scan: Stream<Option<Sighting>>,
        mut go_on: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Self> {
        let (mut finder, mut identities) = (Finder::new()?, Vec::new());
        loop {
            go_on()?;
            if !first_scan.wait(WAIT) {
                continue;
            }
            // Errors are left for the second scan to meet and report.
            match first_scan.next_item() {
                Some(Item::Game {
                    value: Some(game), ..
                }) => {
                    finder.add(&game.signature, game.is_last_resort)?;
                    identities.push(Some(game.identity));
                }
                Some(_) => {}
                None => break,
            }
        }
        let duplicates = finder.finish(go_on)?;
        let dropped = (duplicates.iter()).filter_map(|copy| identities[copy.game as usize].take());
        let mut copies = Self {
            games: dropped.map(|game| (game, Dropped::Always)).collect(),
            has_repeats: false,
        };
        for kept in identities.iter().flatten() {
            if let Some(dropped) = copies.games.get_mut(kept) {
                *dropped = Dropped::AfterTheFirstTime;
                copies.has_repeats = true;
            }
        }
        Ok(copies)
    }

    /// `repeats` holds what earlier calls have let through once.
    pub(super) fn includes(&self, record: &Record<'_>, repeats: &mut HashSet<Identity>) -> bool {
        let identity = Identity::of(record);
        match self.games.get(&identity) {
            None => false,
            Some(Dropped::Always) => true,
            Some(Dropped::AfterTheFirstTime) => !repeats.insert(identity),
        }
    }
}
