//! What is compared of the records in a group.

use std::hash::Hash;
use std::io;

use kifu_go::internal::Outline;
use kifu_go::{GameInfo, Replay, Symmetry};
use xxhash_rust::xxh3::Xxh3Default;

use super::annotations::Annotations;
use super::occasion::Occasion;
use super::signature::{Key, Likeness, Merit};
use super::spool::SpoolReader;
use super::stored::Stored;

/// No two games have so many moves in common by chance, so a difference in their game information
/// is a mistake or a translation.
const DECISIVE_MOVES: u64 = 100;

/// One record of a game.
#[derive(Debug)]
pub(super) struct Version {
    fingerprint: Key,
    outline: Option<Outline>,
    pub(super) occasion: Occasion,
    pub(super) annotations: Annotations,
}

impl Version {
    pub(super) fn merit(&self) -> Merit {
        Merit::of_moves(self.outline.as_ref()).with(&self.annotations)
    }

    /// In how many moves the two differ, if they are copies.
    pub(super) fn differences(&self, other: &Self) -> Option<usize> {
        if self.fingerprint == other.fingerprint {
            return Some(0);
        }
        self.outline.as_ref()?.differences(other.outline.as_ref()?)
    }

    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        let is_decided = self.fingerprint == other.fingerprint && self.is_long();
        is_decided || (self.occasion.may_be(&other.occasion) && self.differences(other).is_some())
    }

    fn is_long(&self) -> bool {
        self.annotations.moves >= DECISIVE_MOVES
    }

    /// Records that share one of these are the same game, and have the same annotations.
    pub(super) fn keys(&self) -> Vec<u128> {
        let mut content = Xxh3Default::new();
        (self.fingerprint, self.annotations.digests()).hash(&mut content);
        if self.is_long() {
            return vec![content.digest128()];
        }
        let key = |pair| {
            let mut hasher = content.clone();
            Hash::hash(&pair, &mut hasher);
            hasher.digest128()
        };
        self.occasion.pairs().map(key).into()
    }
}

/// Reads the records back from where they wait.
#[derive(Debug)]
pub(super) struct Versions {
    records: SpoolReader,
    /// Only near copies need one.
    replay: Option<Replay>,
}

impl Versions {
    pub(super) fn new(records: SpoolReader, likeness: Likeness) -> Self {
        let replay = (likeness == Likeness::Near).then(Replay::new);
        Self { records, replay }
    }

    pub(super) fn records(&mut self) -> &mut SpoolReader {
        &mut self.records
    }

    pub(super) fn are_near(&self) -> bool {
        self.replay.is_some()
    }

    /// Whether these records have the same bytes, as most copies do.
    pub(super) fn are_identical(&mut self, games: impl Iterator<Item = u32>) -> io::Result<bool> {
        let mut first = None;
        for game in games {
            let sgf = Stored::read(self.records.read(game)?)?.sgf;
            if first.get_or_insert_with(|| sgf.to_vec()) != sgf {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` is for a record that does not read back, and so can only stay.
    pub(super) fn read(&mut self, game: u32) -> io::Result<Option<Version>> {
        Ok(self.read_whole(game)?.1.map(|(_, version)| version))
    }

    pub(super) fn read_whole(
        &mut self,
        game: u32,
    ) -> io::Result<(Stored<'_>, Option<(GameInfo<'_>, Version)>)> {
        let stored = Stored::read(self.records.read(game)?)?;
        let whole = stored.game().and_then(|game| {
            let info = GameInfo::read(&game).ok()?;
            let version = Version {
                fingerprint: stored.fingerprint,
                outline: (self.replay.as_mut()).and_then(|replay| Outline::read(&game, replay)),
                occasion: Occasion::of(&info),
                annotations: Annotations::read(&game, &info, Symmetry::new(stored.orientation)?),
            };
            Some((info, version))
        });
        Ok((stored, whole))
    }
}
