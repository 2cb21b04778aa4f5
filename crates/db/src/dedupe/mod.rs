//! Telling which games are copies of earlier ones.
//!
//! Games are the same when their [`Fingerprint`]s are. [`Seen`] picks the first copy of each, and
//! [`Groups`] also remembers enough to report on the copies afterwards. To leave exact or near
//! copies out of a scan, use [`Scan::dedupe`](crate::Scan::dedupe).
//!
//! ```
//! use kifu_db::{Item, Scan, dedupe::Seen};
//! use kifu_go::Fingerprinter;
//!
//! # let folder = tempfile::tempdir()?;
//! # std::fs::write(folder.path().join("a.sgf"), "(;B[pd])(;B[dp])(;B[jj])")?;
//! let (mut seen, mut firsts) = (Seen::new(), Vec::new());
//! Scan::new([&folder]).run_with(
//!     Fingerprinter::new,
//!     |fingerprinter, record, _| fingerprinter.fingerprint(record.game()),
//!     |item| match item {
//!         Item::Game { number, value, .. } if seen.insert(value) => Ok(firsts.push(number)),
//!         Item::Error(error) => Err(error),
//!         _ => Ok(()),
//!     },
//! )?;
//! assert_eq!(firsts, [1, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod finder;
mod index;
mod longest;
mod report;
mod spool;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use kifu_go::Fingerprint;

#[doc(hidden)]
pub use self::finder::Signature;
#[doc(hidden)]
pub use self::longest::{Longest, NearGroups};
use self::report::Layout;
use self::spool::Spool;
use crate::field::Field;
use crate::record::Record;

/// How alike two records must be to count as copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Likeness {
    /// Their [`Fingerprint`]s are equal. The first copy is kept.
    Exact,
    /// That, or they have the same board and setup, and under some symmetry the shorter is the start
    /// of the longer but for a few moves. It must have 50 moves, and may differ in one for every 10
    /// more, up to 10. Passes do not count. The longest copy is kept, or else the first.
    Near,
}

/// Fingerprints are kept in B-trees. They are random, so the nodes stay two thirds full, while a
/// hash table would take three times its size for a moment whenever it doubled. Two words compare
/// faster than bytes, and need less alignment than a `u128`.
type Key = [u64; 2];

fn key(fingerprint: Fingerprint) -> Key {
    let bits = u128::from_be_bytes(fingerprint.to_bytes());
    [(bits >> 64) as u64, bits as u64]
}

/// The games met so far, in about 28 bytes for each that is different.
#[derive(Clone, Debug, Default)]
pub struct Seen(BTreeSet<Key>);

impl Seen {
    /// No games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, and tells whether it is the first with this fingerprint.
    pub fn insert(&mut self, fingerprint: Fingerprint) -> bool {
        self.0.insert(key(fingerprint))
    }
}

/// What a report says about each game. It can be shared by the threads of a scan.
#[derive(Clone, Debug)]
pub struct Describer(Vec<Field>);

impl Describer {
    /// A describer of a game's place, players, komi and result.
    pub fn new() -> Self {
        Self::of(Likeness::Exact)
    }

    /// For near copies, it also gives the number of moves.
    #[doc(hidden)]
    pub fn of(likeness: Likeness) -> Self {
        let field = |name: &&str| name.parse().expect("the report's columns are fields");
        Self(report::fields(likeness).iter().map(field).collect())
    }

    /// Appends the description that [`Groups::insert`] takes.
    pub fn describe(&self, record: &Record<'_>, output: &mut Vec<u8>) {
        for field in &self.0 {
            record.field(field).pack(output);
        }
    }
}

impl Default for Describer {
    fn default() -> Self {
        Self::new()
    }
}

/// As [`Seen`], with a report on each group of copies at the end.
///
/// It takes about 40 bytes of memory for each different game, and 16 for each copy. The
/// descriptions wait in a temporary file.
///
/// ```
/// use kifu_db::{Record, dedupe::{Describer, Groups}};
///
/// let (describer, mut groups) = (Describer::new(), Groups::new()?);
/// for game in kifu::games(b"(;B[pd])(;B[jj])(;B[dp])") {
///     let (game, mut description) = (game?, Vec::new());
///     describer.describe(&Record::new("a.sgf", game), &mut description);
///     groups.insert(kifu_go::Fingerprinter::new().fingerprint(&game)?, &description)?;
/// }
/// let mut report = Vec::new();
/// groups.write_text(&mut report)?;
/// assert!(String::from_utf8(report)?.contains("copy  a.sgf, game 3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A method fails if the temporary file, or the report, cannot be written.
#[derive(Debug)]
pub struct Groups {
    spool: Spool,
    /// Where in the spool each game's first copy is.
    firsts: BTreeMap<Key, u64>,
    /// For each later copy, where its first copy is and where it is itself.
    copies: Vec<(u64, u64)>,
}

impl Groups {
    /// No games, and an empty file in the system's temporary folder.
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            spool: Spool::new()?,
            firsts: BTreeMap::new(),
            copies: Vec::new(),
        })
    }

    /// Adds a game, and tells whether it is the first with this fingerprint.
    pub fn insert(&mut self, fingerprint: Fingerprint, description: &[u8]) -> io::Result<bool> {
        let offset = self.spool.push(fingerprint, description)?;
        match self.firsts.entry(key(fingerprint)) {
            Entry::Vacant(first) => {
                first.insert(offset);
                Ok(true)
            }
            Entry::Occupied(first) => {
                self.copies.push((*first.get(), offset));
                Ok(false)
            }
        }
    }

    /// Writes a paragraph for each group, with control characters spelt out.
    pub fn write_text(self, output: impl Write) -> io::Result<()> {
        self.write(Layout::Text, output)
    }

    /// Writes a line for each group: `{"fingerprint", "games": [...], "disagree": [...]}`.
    pub fn write_json_lines(self, output: impl Write) -> io::Result<()> {
        self.write(Layout::JsonLines, output)
    }

    /// Groups come in the order of their first copies.
    fn write(mut self, layout: Layout, mut output: impl Write) -> io::Result<()> {
        self.copies.sort_unstable();
        let mut spool = self.spool.into_reader()?;
        for group in self.copies.chunk_by(|a, b| a.0 == b.0) {
            let copies = group.iter().map(|&(_, offset)| (offset, None));
            report::write_group(layout, &mut spool, group[0].0, copies, &mut output)?;
        }
        output.flush()
    }
}
