//! Deciding which games are copies, once all have been seen.
//!
//! Games are taken from the longest to the shortest. Each is compared with the few kept games that
//! share its fingerprint or a run of its moves, and is kept if it is a copy of none. So a dropped
//! game is always close to a kept one, and never only to another that was dropped.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::io;

use kifu_go::{Fingerprint, Fingerprinter, Outline, Replay};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Likeness;
use super::index::Index;
use super::spool::Spool;
use crate::record::Record;

const RUN_LENGTH: usize = 12;
/// Where a kept game's runs start. At any length there are more runs than a near copy can have
/// differences, so one of them is intact. The last tells apart games with a very long opening.
const RUN_STARTS: [usize; 12] = [0, 12, 24, 36, 48, 60, 72, 84, 96, 108, 120, 192];
/// No run of a copy ends later, even if moves were added before it.
const MOVES_HASHED: usize =
    RUN_STARTS[RUN_STARTS.len() - 1] + RUN_LENGTH + Outline::MOST_DIFFERENCES;

thread_local! {
    static FINGERPRINTER: RefCell<Fingerprinter> = RefCell::default();
    static REPLAY: RefCell<Replay> = RefCell::default();
}

/// All that decides whether a game is a copy of another.
#[derive(Clone, Debug)]
pub struct Signature {
    fingerprint: Fingerprint,
    outline: Option<Outline>,
}

impl Signature {
    /// Fails only for a game that was read strictly and is not valid SGF.
    pub fn read(record: &Record<'_>, likeness: Likeness) -> Result<Self, kifu::Error> {
        let game = record.whole();
        Ok(Self {
            fingerprint: FINGERPRINTER.with_borrow_mut(|it| it.fingerprint(game))?,
            outline: match likeness {
                Likeness::Exact => None,
                Likeness::Near => REPLAY.with_borrow_mut(|replay| Outline::read(game, replay)),
            },
        })
    }

    /// What exact copies share.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

/// A game that is to be dropped. Games are numbered from 0, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Duplicate {
    pub(crate) kept: u32,
    pub(crate) game: u32,
    pub(crate) differences: u8,
}

/// The least of these is the first choice to keep.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_last_resort: bool,
    length: Reverse<(u32, u32)>,
    game: u32,
    /// Where in the spool its signature is.
    offset: u64,
}

#[derive(Debug)]
pub(crate) struct Finder {
    signatures: Spool,
    candidates: Vec<Candidate>,
    /// What the index must hold if every game is kept.
    hashes: usize,
    packed: Vec<u8>,
}

impl Finder {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self {
            signatures: Spool::new()?,
            candidates: Vec::new(),
            hashes: 0,
            packed: Vec::new(),
        })
    }

    /// A game that `is_last_resort` gives way to any copy that is not, however short.
    pub(crate) fn add(&mut self, signature: &Signature, is_last_resort: bool) -> io::Result<()> {
        let game = self.candidates.len() as u32;
        if game == u32::MAX {
            return Err(io::Error::other(format!(
                "copies can be sought among {game} games at most"
            )));
        }
        self.packed.clear();
        let length = signature.outline.as_ref().map_or((0, 0), |outline| {
            outline.pack(&mut self.packed);
            outline.length()
        });
        let fits = |&&start: &&usize| start + RUN_LENGTH <= length.0 as usize;
        self.hashes += 1 + RUN_STARTS.iter().filter(fits).count();
        self.candidates.push(Candidate {
            is_last_resort,
            length: Reverse(length),
            game,
            offset: self.signatures.push(signature.fingerprint, &self.packed)?,
        });
        Ok(())
    }

    /// The duplicates, in no particular order. An error from `go_on`, which is called for each game,
    /// ends the search.
    pub(crate) fn finish(
        mut self,
        mut go_on: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Vec<Duplicate>> {
        self.candidates.sort_unstable();
        let mut signatures = self.signatures.into_reader()?;
        let mut index = Index::with_capacity(self.hashes);
        let (mut duplicates, mut runs, mut similar) = (Vec::new(), Vec::new(), Vec::new());
        'games: for (rank, candidate) in (0..).zip(&self.candidates) {
            go_on()?;
            let fingerprint = signatures.read(candidate.offset, &mut self.packed)?;
            let outline = Outline::unpack(&self.packed);
            let compared = Outline::bytes_compared(self.packed.len());
            let whole = xxh3_64(&fingerprint.to_bytes());
            runs.clear();
            runs.extend(outline.iter().flat_map(hashes_of_runs));

            similar.clear();
            index.find(&[whole], &mut similar);
            index.find(&runs, &mut similar);
            similar.sort_unstable();
            similar.dedup();
            for kept in similar.iter().map(|&rank| &self.candidates[rank as usize]) {
                let other = signatures.read_start(kept.offset, compared, &mut self.packed)?;
                let near = || {
                    outline
                        .as_ref()?
                        .differences(&Outline::unpack(&self.packed)?)
                };
                if let Some(differences) = (other == fingerprint).then_some(0).or_else(near) {
                    duplicates.push(Duplicate {
                        kept: kept.game,
                        game: candidate.game,
                        differences: differences as u8,
                    });
                    continue 'games;
                }
            }

            index.insert(whole, rank);
            for &run in RUN_STARTS.iter().filter_map(|&start| runs.get(start)) {
                index.insert(run, rank);
            }
        }
        Ok(duplicates)
    }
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
