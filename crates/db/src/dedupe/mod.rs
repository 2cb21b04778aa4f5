//! Dropping the copies of games, without losing what only a copy holds.
//!
//! [`Dedupe::run`] does what `kifu dedupe` does. [`Scan::dedupe`] leaves copies out of a scan.
//!
//! ```
//! use kifu_db::Scan;
//! use kifu_db::dedupe::{Dedupe, Likeness};
//!
//! let moves = ";B[pd];W[dp]".repeat(10);
//! let sgf = format!("(;GN[bare]{moves})(;GN[commented]{moves}C[A close game.])");
//! let scan = Scan::from_reader("memory", std::io::Cursor::new(sgf));
//!
//! let mut kept = Vec::new();
//! let (summary, _) = Dedupe::new(Likeness::Exact).run(scan, &mut kept, |_| {})?;
//! assert!(kept.starts_with(b"(;GN[commented]"));
//! assert_eq!(summary.to_string(), "kept 1 of 2 games and dropped 1 copy");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! It takes two steps. `finder` groups the records by their moves, of which it holds only hashes.
//! Then `choose` reads each group's records again, so a game with no copy costs little more than its
//! fingerprint.

mod annotations;
mod choose;
pub(crate) mod copies_of;
mod finder;
mod index;
pub(crate) mod leave_out;
mod merge;
mod occasion;
mod report;
mod signature;
mod spool;
mod stored;
mod summary;
mod version;

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};

use kifu::Arena;
use kifu_go::{Fingerprint, Fingerprinter};

use self::choose::Member;
use self::finder::Finder;
use self::merge::Trees;
pub use self::report::Groups;
pub use self::signature::Likeness;
use self::signature::{Merit, SignatureReader};
use self::spool::{Spool, SpoolReader};
use self::stored::Stored;
pub use self::summary::Summary;
use self::version::Versions;
use crate::export::encode;
use crate::limit::check_nodes;
use crate::scan::Scan;
use crate::scan::item::Item;

/// How copies are found, and which of them stay.
///
/// A record is dropped only for one that has at least as many moves and all of its comments, markup
/// and variations. Among equals the one with more game information stays, and then the first. Records
/// that differ in two of players, date and winner are different games, unless their main lines are
/// equal and have 100 moves or more.
#[derive(Debug)]
#[must_use]
pub struct Dedupe {
    likeness: Likeness,
    is_by_moves_only: bool,
    merges: bool,
    gives_groups: bool,
    interrupt: Interrupt,
}

struct Interrupt(Box<dyn FnMut() -> io::Result<()> + Send>);

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Interrupt")
    }
}

impl From<Likeness> for Dedupe {
    fn from(likeness: Likeness) -> Self {
        Self::new(likeness)
    }
}

impl Dedupe {
    /// Takes records that are so alike for copies.
    pub fn new(likeness: Likeness) -> Self {
        Self {
            likeness,
            is_by_moves_only: false,
            merges: false,
            gives_groups: false,
            interrupt: Interrupt(Box::new(|| Ok(()))),
        }
    }

    /// Keeps one record of each game whatever the others hold: the longest, or else the first.
    pub fn moves_only(self, is_by_moves_only: bool) -> Self {
        Self {
            is_by_moves_only,
            ..self
        }
    }

    /// Merges the copies of each game into its best record, as a [`Merger`](kifu_go::Merger) does. A
    /// copy that cannot be merged, such as one whose charset is a guess, stays or goes as it would
    /// otherwise. It has no effect with [`moves_only`](Self::moves_only).
    pub fn merge(self, merges: bool) -> Self {
        Self { merges, ..self }
    }

    /// Makes [`run`](Self::run) give the [`Groups`] of copies too.
    pub fn groups(self, gives_groups: bool) -> Self {
        Self {
            gives_groups,
            ..self
        }
    }

    /// Calls `check` very often, on the calling thread. An error from it ends the work.
    pub fn interrupt(self, check: impl FnMut() -> io::Result<()> + Send + 'static) -> Self {
        Self {
            interrupt: Interrupt(Box::new(check)),
            ..self
        }
    }

    /// Writes the records that stay, in input order and as [`encode::original`] does. `visit` is
    /// shown the scan's items, with its repairs and errors.
    ///
    /// The games wait in a temporary file until all have been read, and each takes under 200 bytes
    /// of memory. Only exact copies by [moves only](Self::moves_only), with no groups, need no file.
    ///
    /// # Errors
    ///
    /// The output or the temporary file cannot be written, or the work was interrupted.
    pub fn run(
        mut self,
        scan: Scan,
        mut output: impl Write,
        visit: impl FnMut(&Item<'_, ()>),
    ) -> io::Result<(Summary, Option<Groups>)> {
        if self.is_by_moves_only && self.likeness == Likeness::Exact && !self.gives_groups {
            return Ok((self.write_firsts(scan, output, visit)?, None));
        }
        let (finder, records) = self.store(scan, visit)?;
        let mut members = finder.finish(&mut self.interrupt.0)?;
        let mut versions = Versions::new(records, self.likeness);
        let mut trees = None;
        if !self.is_by_moves_only {
            for group in members.chunk_by_mut(|a, b| a.group == b.group) {
                choose::choose(group, &mut versions, &mut self.interrupt.0)?;
            }
            if self.merges {
                trees = Some(Trees::merge(
                    &mut members,
                    &mut versions,
                    &mut self.interrupt.0,
                )?);
            }
        }
        self.write_kept(versions.records(), &members, trees, &mut output)?;
        let summary = Summary::of(versions.records().len(), &members);
        let groups = self.gives_groups.then(|| Groups::new(members, versions));
        Ok((summary, groups))
    }

    /// Writes each game at once, unless an earlier one had its fingerprint.
    fn write_firsts(
        &mut self,
        scan: Scan,
        mut output: impl Write,
        mut visit: impl FnMut(&Item<'_, ()>),
    ) -> io::Result<Summary> {
        // A hash table would take three times its size for a moment whenever it doubled.
        let (mut seen, mut summary) = (BTreeSet::new(), Summary::default());
        scan.try_run(
            <(Arena, Fingerprinter)>::default,
            |(arena, fingerprinter), record, sgf| {
                check_nodes(record.game())?;
                encode::original(arena, record, sgf)?;
                Ok(fingerprinter.fingerprint(record.whole())?)
            },
            |item: Item<'_, Fingerprint>| {
                let (item, fingerprint) = item.take_value();
                visit(&item);
                if let (Item::Game { output: sgf, .. }, Some(fingerprint)) = (item, fingerprint) {
                    summary.games += 1;
                    if seen.insert(signature::key(fingerprint)) {
                        output.write_all(sgf)?;
                    } else {
                        summary.dropped += 1;
                    }
                }
                (self.interrupt.0)()
            },
        )?;
        Ok(summary)
    }

    fn store(
        &mut self,
        scan: Scan,
        mut visit: impl FnMut(&Item<'_, ()>),
    ) -> io::Result<(Finder, SpoolReader)> {
        let (likeness, merges) = (self.likeness, self.merges);
        let (mut finder, mut records) = (Finder::default(), Spool::new()?);
        scan.try_run(
            move || (Arena::new(), SignatureReader::new(likeness)),
            move |(arena, reader), record, stored| {
                check_nodes(record.game())?;
                let signature = reader.read(record.whole())?;
                Stored::write(record, &signature, merges, arena, stored)?;
                Ok(signature)
            },
            |item| {
                let (item, signature) = item.take_value();
                visit(&item);
                if let (Item::Game { output, .. }, Some(signature)) = (item, signature) {
                    let outline = signature.outline.as_ref();
                    finder.add(
                        signature::key(signature.fingerprint),
                        outline,
                        Merit::of_moves(outline),
                    )?;
                    records.push(output)?;
                }
                (self.interrupt.0)()
            },
        )?;
        Ok((finder, records.into_reader()?))
    }

    fn write_kept(
        &mut self,
        records: &mut SpoolReader,
        members: &[Member],
        mut trees: Option<Trees>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let mut is_dropped = vec![false; records.len() as usize];
        for member in members {
            is_dropped[member.game as usize] = !member.fate.stays();
        }
        for game in (0..records.len()).filter(|&game| !is_dropped[game as usize]) {
            (self.interrupt.0)()?;
            match trees.as_mut().map_or(Ok(None), |trees| trees.read(game))? {
                Some(tree) => output.write_all(tree)?,
                None => output.write_all(Stored::read(records.read(game)?)?.sgf)?,
            }
        }
        Ok(())
    }
}
