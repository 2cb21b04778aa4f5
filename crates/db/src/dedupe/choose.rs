//! Which records of a group stay.
//!
//! They are taken from the best to the worst, so whatever can replace a record comes before it, and
//! a record is dropped only for one that stays.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;

use super::version::{Version, Versions};

/// A record is compared with no more of those that stay, which keeps the time linear. Of the rest,
/// only one with the very same moves and annotations can replace it.
pub(super) const MOST_COMPARED: usize = 32;
/// Nor are more of them held once they have so many annotations in all.
const MOST_ANNOTATIONS: usize = 4 << 20;

/// A record that has copies. Members sort as the report lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    /// One of the group's games.
    pub(super) group: u32,
    pub(super) fate: Fate,
    pub(super) game: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Best,
    /// It stays, since no better copy has all of its annotations.
    Annotated,
    /// It stays, since it is another game than the better records.
    OtherGame,
    /// All that it holds is in the tree that takes the place of a better record.
    Merged,
    Dropped,
}

impl Fate {
    pub(super) fn stays(self) -> bool {
        !matches!(self, Self::Merged | Self::Dropped)
    }
}

/// Sets each member's fate, and sorts them. The first must come as the best, and the rest as dropped.
pub(super) fn choose(
    group: &mut [Member],
    versions: &mut Versions,
    check: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<()> {
    if versions.are_identical(group.iter().map(|member| member.game))? {
        return check();
    }
    // Most groups come with the best first, and then one reading is enough.
    let (mut kept, mut is_in_order) = (Kept::default(), true);
    let mut ranks = Vec::with_capacity(group.len());
    for member in &mut *group {
        check()?;
        let version = versions.read(member.game)?;
        let rank = (Reverse(version.as_ref().map(Version::merit)), member.game);
        is_in_order &= ranks.last().is_none_or(|last| *last < rank);
        ranks.push(rank);
        if is_in_order {
            member.fate = kept.offer(version);
        }
    }
    if !is_in_order {
        ranks.sort_unstable();
        kept = Kept::default();
        for (member, (_, game)) in group.iter_mut().zip(ranks) {
            check()?;
            (member.game, member.fate) = (game, kept.offer(versions.read(game)?));
        }
    }
    group[0].fate = Fate::Best;
    group.sort_unstable();
    Ok(())
}

/// The records of a group that stay so far.
#[derive(Default)]
struct Kept {
    compared: Vec<Version>,
    annotations: usize,
    /// The [keys](Version::keys) of the rest.
    keys: BTreeSet<u128>,
}

impl Kept {
    fn offer(&mut self, version: Option<Version>) -> Fate {
        let Some(version) = version else {
            return Fate::OtherGame;
        };
        let mut fate = Fate::OtherGame;
        for better in &mut self.compared {
            if better.is_same_game(&version) {
                if better.annotations.include(&version.annotations) {
                    // A record with no names could else stand for any number of different games.
                    better.occasion.learn(version.occasion);
                    return Fate::Dropped;
                }
                fate = Fate::Annotated;
            }
        }
        if self.compared.len() < MOST_COMPARED && self.annotations < MOST_ANNOTATIONS {
            self.annotations += version.annotations.len();
            self.compared.push(version);
            return fate;
        }
        let keys = version.keys();
        if keys.iter().any(|key| self.keys.contains(key)) {
            return Fate::Dropped;
        }
        self.keys.extend(keys);
        fate
    }
}
