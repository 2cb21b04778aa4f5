//! Grouping the records by their moves, once all have been seen.
//!
//! Sorting brings equal fingerprints together. For near copies, the best record of each fingerprint
//! is then taken, from the longest to the shortest. It is compared with the few groups whose first
//! records share a run of its moves, and starts a group if it is near to none. So every record is
//! near to the first of its group.

use std::cmp::Reverse;
use std::io;

use kifu_go::internal::Outline;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::choose::{Fate, Member};
use super::index::Index;
use super::signature::{Key, Merit};
use super::spool::{Spool, SpoolReader};

const RUN_LENGTH: usize = 12;
/// Where the indexed runs start. At any length there are more runs than a near copy can have
/// differences, so one of them is intact. The last tells apart games with a very long opening.
const RUN_STARTS: [usize; 12] = [0, 12, 24, 36, 48, 60, 72, 84, 96, 108, 120, 192];
/// No run of a copy ends later, even if moves were added before it.
const MOVES_HASHED: usize =
    RUN_STARTS[RUN_STARTS.len() - 1] + RUN_LENGTH + Outline::MOST_DIFFERENCES;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    fingerprint: Key,
    merit: Reverse<Merit>,
    game: u32,
}

/// Games are numbered from 0, in the order in which they are added.
#[derive(Debug, Default)]
pub(super) struct Finder {
    candidates: Vec<Candidate>,
    /// It is made for the first game that has an outline.
    outlines: Option<Spool>,
    encoded: Vec<u8>,
}

impl Finder {
    pub(super) fn add(
        &mut self,
        fingerprint: Key,
        outline: Option<&Outline>,
        merit: Merit,
    ) -> io::Result<()> {
        let game = self.candidates.len() as u32;
        if game == u32::MAX {
            return Err(io::Error::other(format!(
                "copies can be sought among {game} games at most"
            )));
        }
        self.encoded.clear();
        if let Some(outline) = outline {
            postcard::to_io(outline, &mut self.encoded).map_err(io::Error::other)?;
            if self.outlines.is_none() {
                let outlines = self.outlines.insert(Spool::new()?);
                (0..game).try_for_each(|_| outlines.push(&[]))?;
            }
        }
        if let Some(outlines) = &mut self.outlines {
            outlines.push(&self.encoded)?;
        }
        self.candidates.push(Candidate {
            fingerprint,
            merit: Reverse(merit),
            game,
        });
        Ok(())
    }

    /// The records that have copies, group by group. Each group starts with its best, and has the
    /// others as dropped. An error from `check` ends the search.
    pub(super) fn finish(
        self,
        check: &mut dyn FnMut() -> io::Result<()>,
    ) -> io::Result<Vec<Member>> {
        let mut candidates = self.candidates;
        candidates.sort_unstable();
        let mut groups = vec![0; candidates.len()];
        for equals in candidates.chunk_by(|a, b| a.fingerprint == b.fingerprint) {
            for candidate in equals {
                groups[candidate.game as usize] = equals[0].game;
            }
        }
        if let Some(outlines) = self.outlines {
            let stones = |candidate: &Candidate| candidate.merit.0.length.0 as usize;
            candidates.dedup_by_key(|candidate| candidate.fingerprint);
            candidates.retain(|candidate| stones(candidate) > 0);
            candidates.sort_unstable_by_key(|candidate| (candidate.merit, candidate.game));
            let runs = |it| RUN_STARTS.partition_point(|start| start + RUN_LENGTH <= stones(it));
            let runs = candidates.iter().map(runs).sum();
            let games: Vec<_> = candidates.iter().map(|it| it.game).collect();
            // The index needs the room.
            drop(candidates);
            let index = Index::with_capacity(runs);
            join_near(&games, outlines.into_reader()?, index, &mut groups, check)?;
        }
        Ok(members(&groups))
    }
}

/// Puts each of `games` in the group of the best earlier one that it is near to.
fn join_near(
    games: &[u32],
    mut outlines: SpoolReader,
    mut index: Index,
    groups: &mut [u32],
    check: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let mut outline_of = |game| -> io::Result<Outline> {
        postcard::from_bytes(outlines.read(game)?).map_err(io::Error::other)
    };
    let (mut runs, mut similar) = (Vec::new(), Vec::new());
    'games: for (rank, &game) in (0..).zip(games) {
        check()?;
        let outline = outline_of(game)?;
        runs.clear();
        runs.extend(hashes_of_runs(&outline));
        similar.clear();
        index.find(&runs, &mut similar);
        similar.sort_unstable();
        similar.dedup();
        for first in similar.iter().map(|&rank| games[rank as usize]) {
            if outline.differences(&outline_of(first)?).is_some() {
                groups[game as usize] = first;
                continue 'games;
            }
        }
        for &run in RUN_STARTS.iter().filter_map(|&start| runs.get(start)) {
            index.insert(run, rank);
        }
    }
    Ok(())
}

/// The hash of the run that starts at each move, which is the same under every symmetry.
fn hashes_of_runs(outline: &Outline) -> impl Iterator<Item = u64> + use<> {
    let (mut moves, mut length) = ([[0; 2]; MOVES_HASHED], 0usize);
    for (bytes, played) in moves.iter_mut().zip(outline.unoriented_moves()) {
        *bytes = played.to_le_bytes();
        length += 1;
    }
    let seed = xxh3_64(&outline.unoriented_start().to_le_bytes());
    (0..(length + 1).saturating_sub(RUN_LENGTH))
        .map(move |start| xxh3_64_with_seed(moves[start..][..RUN_LENGTH].as_flattened(), seed))
}

/// `groups` leads from each game to the best with its fingerprint, and from there to its group's first.
fn members(groups: &[u32]) -> Vec<Member> {
    let (mut members, mut has_copies) = (Vec::new(), vec![false; groups.len()]);
    for (game, &best) in (0..).zip(groups) {
        let group = groups[best as usize];
        if group == game {
            continue;
        }
        let member = |game, fate| Member { group, fate, game };
        members.push(member(game, Fate::Dropped));
        if !std::mem::replace(&mut has_copies[group as usize], true) {
            members.push(member(group, Fate::Best));
        }
    }
    members.sort_unstable();
    members
}
