//! One tree of how games open, or of how they go on from a pattern.
//!
//! Each game gives a line of moves. The lines are sorted, on disk if they are many, which brings
//! those with a common start together. So one pass counts every node exactly, and only the nodes
//! that are played often enough need be kept.

mod line;
mod sgf;
mod tree;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use kifu_go::internal::on_board;
use kifu_go::{Matcher, Pattern, Size};

use self::line::Line;
use self::tree::Builder;
use crate::packed::{pack, unpack};
use crate::scan::Scan;
use crate::scan::item::Item;
use crate::sort::sorter::Sorter;

/// The bytes of lines that are held before they go to disk.
const MEMORY: usize = 32 << 20;
/// The most moves and setup stones of a tree, which is then about 40 MB of SGF.
const MOST_STONES: usize = 500_000;

/// One SGF tree of how any number of games open, made in bounded memory. Games that start with
/// stones on the board have a branch for each setup.
///
/// ```
/// use kifu_db::{Openings, Scan};
///
/// let games = &b"(;B[pd];W[dp])(;B[dd];W[pp])(;B[jj])"[..];
/// let mut openings = Openings::new(None, 20);
/// openings.read(Scan::from_reader("memory", games), |_| {})?;
/// let mut tree = Vec::new();
/// assert_eq!(openings.write_sgf(2, &mut tree)?.lines, 3);
/// assert!(!String::from_utf8_lossy(&tree).contains("B[jj]"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Openings {
    pattern: Option<Pattern>,
    depth: u16,
    lines: Sorter,
    sizes: BTreeMap<Size, u64>,
    games: u64,
}

/// What went into a tree, and what did not.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OpeningsSummary {
    /// The size of the tree's board.
    pub size: Size,
    /// The lines in the tree: one for each game, or with a pattern one for each hit.
    pub lines: u64,
    /// The games that were read.
    pub games: u64,
    /// The games that were left out for their board's size.
    pub other_sizes: u64,
    /// The fewest lines of a node. It is more than was asked for if the tree would not fit.
    pub min_games: u64,
}

impl Openings {
    /// Takes `depth` moves from the start of each game, or else from each hit of a pattern. A setup
    /// counts as one.
    pub fn new(pattern: Option<Pattern>, depth: u16) -> Self {
        Self {
            pattern,
            depth,
            lines: Sorter::new(MEMORY, u64::MAX),
            sizes: BTreeMap::new(),
            games: 0,
        }
    }

    /// Adds the scan's games, and shows `visit` each item.
    ///
    /// # Errors
    ///
    /// A temporary file cannot be written.
    pub fn read(&mut self, scan: Scan, mut visit: impl FnMut(&Item<'_, ()>)) -> io::Result<()> {
        let work = line::work(self.pattern.clone(), self.depth.into());
        let mut packed = Vec::new();
        scan.spill(true).run_with(Matcher::new, work, |item| {
            visit(&item);
            let Item::Game { output, .. } = item else {
                return Ok(());
            };
            self.games += 1;
            unpack(output).try_for_each(|line: Line| {
                *self.sizes.entry(line.size()).or_default() += 1;
                packed.clear();
                pack(&line, &mut packed);
                self.lines.push(&line.key(), &packed)
            })
        })
    }

    /// Writes the tree of the most frequent size of board, without the moves that were played in
    /// fewer than `min_games` games.
    ///
    /// # Errors
    ///
    /// Those of the output, and of a temporary file.
    pub fn write_sgf(self, min_games: u64, output: impl Write) -> io::Result<OpeningsSummary> {
        let commonest = self
            .sizes
            .iter()
            .min_by_key(|&(&size, &lines)| Reverse((lines, size)));
        let (size, lines) = match (commonest, &self.pattern) {
            (Some((&size, &lines)), _) => (size, lines),
            (None, Some(pattern)) => (on_board(pattern).0, 0),
            (None, None) => (Size::STANDARD, 0),
        };
        let mut builder = Builder::new(min_games, MOST_STONES);
        self.lines.finish(|bytes| {
            let lines = unpack(bytes).filter(|line: &Line| line.size() == size);
            lines.for_each(|line| builder.add(&line));
            Ok(())
        })?;
        let tree = builder.finish();
        sgf::write(&tree, size, self.pattern.as_ref(), output)?;
        Ok(OpeningsSummary {
            size,
            lines,
            games: self.games,
            other_sizes: self.sizes.values().sum::<u64>() - lines,
            min_games: tree.min_games,
        })
    }
}

impl std::fmt::Debug for Openings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Openings")
            .field("pattern", &self.pattern)
            .field("depth", &self.depth)
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}
