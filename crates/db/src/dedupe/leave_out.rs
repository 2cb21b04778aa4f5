//! Leaving copies out of a scan, after a first scan that finds them.
//!
//! Processes can share both scans. Each finds the candidates of its partition, one [`CopyFinder`]
//! takes them all in input order, and each partition gets its own [`Copies`] back.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::Arc;
use std::time::Duration;

use kifu_go::internal::Outline;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use super::Dedupe;
use super::annotations::Annotations;
use super::choose::Fate;
use super::finder::Finder;
use super::signature::{Key, Merit, SignatureReader, key};
use crate::record::Record;
use crate::scan::Scan;
use crate::scan::filter::{Filter, Test};
use crate::scan::item::Item;
use crate::scan::parallel::stream::Stream;

/// How long the first scan is waited for, before the caller is asked whether to go on.
const WAIT: Duration = Duration::from_millis(50);

impl Scan {
    /// Reads all the inputs now, to find copies, and gives a scan that has one record of each game.
    /// It takes a [`Likeness`](super::Likeness) or a [`Dedupe`]. Set the options and the selection
    /// first.
    ///
    /// This serves splits and destroys nothing, so only the moves tell whether records are copies. The
    /// one that is given is the longest, then the one with the most comments, markup and variations,
    /// then with the most game information, and then the first.
    ///
    /// Copies are dropped before a sample or a shard is taken or held out, so that
    /// no game is in two parts. A copy that meets the other criteria is kept before one that does
    /// not. This takes up to 200 bytes of memory for each game, and for near copies a temporary file.
    ///
    /// ```
    /// use kifu_db::{Item, Scan, dedupe::Likeness};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # std::fs::write(folder.path().join("a.sgf"), "(;B[pd])(;B[dp])(;B[jj])")?;
    /// let mut kept = Vec::new();
    /// Scan::new([&folder]).dedupe(Likeness::Near)?.run(|_, _| Ok(()), |item| match item {
    ///     Item::Game { number, .. } => Ok(kept.push(number)),
    ///     Item::Error(error) => Err(error),
    ///     _ => Ok(()),
    /// })?;
    /// assert_eq!(kept, [1, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input can be read only once, as a pipe can, the temporary file cannot be written, or the
    /// work was [interrupted](Dedupe::interrupt).
    pub fn dedupe(self, dedupe: impl Into<Dedupe>) -> io::Result<Self> {
        let (mut dedupe, mut finder) = (dedupe.into(), CopyFinder::default());
        visit_candidates(&self, &mut dedupe, |candidate| finder.add(&candidate))?;
        finder.end_partition();
        let copies = finder.finish(&mut dedupe.interrupt.0)?.pop();
        Ok(copies.unwrap_or_default().leave_out_of(self))
    }
}

/// A hash of a game's place and bytes. If a file changes between the scans, its new games are
/// unknown, and so are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Identity([u8; 16]);

impl Identity {
    fn of(record: &Record<'_>) -> Self {
        let place = xxh3_64_with_seed(record.source().as_bytes(), record.game().number());
        Self(xxh3_128_with_seed(record.game().bytes(), place).to_le_bytes())
    }
}

/// What the first scan learns of a game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Candidate {
    identity: Identity,
    fingerprint: Key,
    outline: Option<Outline>,
    merit: Merit,
}

/// Runs the first scan. Errors in the input are left for the second to meet and report.
pub fn visit_candidates(
    scan: &Scan,
    dedupe: &mut Dedupe,
    mut visit: impl FnMut(Candidate) -> io::Result<()>,
) -> io::Result<()> {
    if let Some(name) = scan.pipe() {
        let message = format!("finding copies takes two readings, and `{name}` allows only one");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let mut scan = start_first_scan(scan, dedupe);
    loop {
        (dedupe.interrupt.0)()?;
        if !scan.wait(WAIT) {
            continue;
        }
        match scan.next_item() {
            Some(Item::Game { value, .. }) => value.map_or(Ok(()), &mut visit)?,
            Some(_) => {}
            None => return Ok(()),
        }
    }
}

/// It gives `None` for a game that the second scan will not select.
fn start_first_scan(scan: &Scan, dedupe: &Dedupe) -> Stream<Option<Candidate>> {
    let (likeness, is_by_moves_only) = (dedupe.likeness, dedupe.is_by_moves_only);
    let (every_game, selection) = scan.without_selection();
    every_game.stream(
        move || (selection.clone(), SignatureReader::new(likeness)),
        move |(selection, reader), record, _| {
            let meets_criteria = selection.meets_criteria(record);
            if !meets_criteria && !selection.is_inverted() {
                return Ok(None);
            }
            let (game, signature) = (record.game(), reader.read(record.game())?);
            let mut merit = Merit::of_moves(signature.outline.as_ref());
            merit.meets_criteria = meets_criteria;
            if !is_by_moves_only {
                merit = merit.with(&Annotations::read(
                    game,
                    record.info()?,
                    signature.orientation,
                ));
            }
            Ok(Some(Candidate {
                identity: Identity::of(record),
                fingerprint: key(signature.fingerprint),
                outline: signature.outline,
                merit,
            }))
        },
    )
}

/// Finds the copies among the candidates of some partitions.
#[derive(Debug, Default)]
pub struct CopyFinder {
    finder: Finder,
    identities: Vec<Identity>,
    /// How many candidates there were at the end of each partition.
    ends: Vec<usize>,
}

impl CopyFinder {
    /// Takes the next game of the current partition.
    pub fn add(&mut self, game: &Candidate) -> io::Result<()> {
        (self.finder).add(game.fingerprint, game.outline.as_ref(), game.merit)?;
        self.identities.push(game.identity);
        Ok(())
    }

    /// Later games are of the next partition.
    pub fn end_partition(&mut self) {
        self.ends.push(self.identities.len());
    }

    /// The copies in each partition that has ended. An error from `check` ends the search.
    pub fn finish(self, check: &mut dyn FnMut() -> io::Result<()>) -> io::Result<Vec<Copies>> {
        let mut is_dropped = vec![false; self.identities.len()];
        for member in self.finder.finish(check)? {
            is_dropped[member.game as usize] = member.fate == Fate::Dropped;
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let copies =
            |(&start, &end)| Copies::new(&self.identities[start..end], &is_dropped[start..end]);
        Ok(starts.zip(&self.ends).map(copies).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Dropped {
    Always,
    /// The game is kept, but a file that is named twice gives it twice.
    AfterTheFirstTime,
}

/// The games that a scan leaves out.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Copies {
    games: HashMap<Identity, Dropped>,
    has_repeats: bool,
}

impl Copies {
    fn new(games: &[Identity], is_dropped: &[bool]) -> Self {
        let games = games.iter().zip(is_dropped);
        let dropped = games.clone().filter(|&(_, &is_dropped)| is_dropped);
        let mut copies = Self {
            games: dropped.map(|(&game, _)| (game, Dropped::Always)).collect(),
            has_repeats: false,
        };
        for (kept, _) in games.filter(|&(_, &is_dropped)| !is_dropped) {
            if let Some(dropped) = copies.games.get_mut(kept) {
                *dropped = Dropped::AfterTheFirstTime;
                copies.has_repeats = true;
            }
        }
        copies
    }

    /// The second scan.
    pub fn leave_out_of(self, scan: Scan) -> Scan {
        scan.filter(Arc::new(self))
    }
}

impl Filter for Copies {
    fn start(self: Arc<Self>) -> Test {
        let mut repeats = HashSet::new();
        Box::new(move |record| {
            let identity = Identity::of(record);
            match self.games.get(&identity) {
                None => true,
                Some(Dropped::Always) => false,
                Some(Dropped::AfterTheFirstTime) => repeats.insert(identity),
            }
        })
    }

    fn needs_one_thread(&self) -> bool {
        self.has_repeats
    }
}
