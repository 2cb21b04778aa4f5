//! Leaving copies out of a scan, after a first scan that finds them.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::Arc;
use std::time::Duration;

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use super::Dedupe;
use super::annotations::Annotations;
use super::choose::Fate;
use super::finder::Finder;
use super::signature::{Merit, Signature, SignatureReader};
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
    /// Copies are dropped before a sample or a shard is taken or the selection is inverted, so that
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
        if let Some(name) = self.pipe() {
            let message =
                format!("finding copies takes two readings, and `{name}` allows only one");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let mut dedupe = dedupe.into();
        let first_scan = start_first_scan(&self, &dedupe);
        let copies = Copies::find(first_scan, &mut dedupe.interrupt.0)?;
        Ok(self.filter(Arc::new(copies)))
    }
}

/// A hash of a game's place and bytes. If a file changes between the scans, its new games are
/// unknown, and so are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Identity([u8; 16]);

impl Identity {
    fn of(record: &Record<'_>) -> Self {
        let place = xxh3_64_with_seed(record.source().as_bytes(), record.game().number());
        Self(xxh3_128_with_seed(record.game().bytes(), place).to_le_bytes())
    }
}

/// It gives `None` for a game that the second scan will not select.
type FirstScan = Stream<Option<(Identity, Signature, Merit)>>;

fn start_first_scan(scan: &Scan, dedupe: &Dedupe) -> FirstScan {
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
            Ok(Some((Identity::of(record), signature, merit)))
        },
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dropped {
    Always,
    /// The game is kept, but a file that is named twice gives it twice.
    AfterTheFirstTime,
}

/// The games that a scan leaves out.
#[derive(Debug)]
struct Copies {
    games: HashMap<Identity, Dropped>,
    has_repeats: bool,
}

impl Copies {
    fn find(mut scan: FirstScan, check: &mut dyn FnMut() -> io::Result<()>) -> io::Result<Self> {
        let (mut finder, mut identities) = (Finder::default(), Vec::new());
        loop {
            check()?;
            if !scan.wait(WAIT) {
                continue;
            }
            // Errors are left for the second scan to meet and report.
            match scan.next_item() {
                Some(Item::Game {
                    value: Some((identity, signature, merit)),
                    ..
                }) => {
                    finder.add(&signature, merit)?;
                    identities.push(Some(identity));
                }
                Some(_) => {}
                None => break,
            }
        }
        let members = finder.finish(check)?;
        let dropped = members.iter().filter(|it| it.fate == Fate::Dropped);
        let dropped = dropped.filter_map(|copy| identities[copy.game as usize].take());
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
