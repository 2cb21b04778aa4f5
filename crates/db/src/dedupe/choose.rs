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
const MOST_COMPARED: usize = 32;
/// Nor are more of them held once they have so many annotations in all.
const MOST_ANNOTATIONS: usize = 4 << 20;
/// A group of up to so many bytes is held in memory. A larger one is read twice.
const SMALL_GROUP: u64 = 1 << 20;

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
    Dropped,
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
    let sizes = group.iter().map(|it| versions.records().span(it.game));
    let is_small = sizes.map(|span| span.end - span.start).sum::<u64>() <= SMALL_GROUP;
    let mut ranked = Vec::with_capacity(group.len());
    for member in &*group {
        check()?;
        let version = versions.read(member.game)?;
        let merit = version.as_ref().map(Version::merit);
        let held = version.filter(|_| is_small).map(Box::new);
        ranked.push((Reverse(merit), member.game, held));
    }
    ranked.sort_unstable_by_key(|&(merit, game, _)| (merit, game));

    let mut kept = Kept::default();
    for (member, (_, game, held)) in group.iter_mut().zip(ranked) {
        check()?;
        let version = held.map_or_else(|| versions.read(game), |held| Ok(Some(*held)))?;
        member.game = game;
        member.fate = version.map_or(Fate::OtherGame, |version| kept.offer(version));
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
    fn offer(&mut self, version: Version) -> Fate {
        let mut fate = Fate::OtherGame;
        for better in &self.compared {
            if better.is_same_game(&version) {
                if better.annotations.include(&version.annotations) {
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
