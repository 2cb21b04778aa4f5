//! Keeping the longest of each group of near copies, from inputs that can be read only once.

use std::io::{self, Write};

use super::finder::{Duplicate, Finder, Signature};
use super::report::{self, Layout};
use super::spool::{Spool, SpoolReader};

/// Takes games, and holds their SGF and descriptions in temporary files until all have been seen.
#[derive(Debug)]
pub struct Longest {
    finder: Finder,
    games: Spool,
    descriptions: Spool,
    /// For each game, where its SGF and its description are.
    offsets: Vec<[u64; 2]>,
}

impl Longest {
    /// No games.
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            finder: Finder::new()?,
            games: Spool::new()?,
            descriptions: Spool::new()?,
            offsets: Vec::new(),
        })
    }

    /// Adds a game. Its SGF or its description may be empty, if it is not going to be written.
    pub fn insert(
        &mut self,
        signature: &Signature,
        sgf: &[u8],
        description: &[u8],
    ) -> io::Result<()> {
        self.finder.add(signature, false)?;
        self.offsets.push([
            self.games.push(signature.fingerprint(), sgf)?,
            self.descriptions
                .push(signature.fingerprint(), description)?,
        ]);
        Ok(())
    }

    /// Writes the games that are kept, in the order in which they came.
    pub fn write_games(self, mut output: impl Write) -> io::Result<NearGroups> {
        let mut duplicates = self.finder.finish(|| Ok(()))?;
        duplicates.sort_unstable_by_key(|duplicate| duplicate.game);
        let mut dropped = duplicates.iter().peekable();
        let (mut games, mut sgf) = (self.games.into_reader()?, Vec::new());
        for (game, &[offset, _]) in (0..).zip(&self.offsets) {
            if dropped.next_if(|next| next.game == game).is_none() {
                games.read(offset, &mut sgf)?;
                output.write_all(&sgf)?;
            }
        }
        duplicates.sort_unstable();
        Ok(NearGroups {
            descriptions: self.descriptions.into_reader()?,
            offsets: self.offsets,
            duplicates,
        })
    }
}

/// The groups that [`Longest`] found, in the order of their kept games.
#[derive(Debug)]
pub struct NearGroups {
    descriptions: SpoolReader,
    offsets: Vec<[u64; 2]>,
    duplicates: Vec<Duplicate>,
}

impl NearGroups {
    /// How many games were dropped.
    pub fn copies(&self) -> u64 {
        self.duplicates.len() as u64
    }

    /// As [`Groups::write_text`](super::Groups::write_text).
    pub fn write_text(self, output: impl Write) -> io::Result<()> {
        self.write(Layout::Text, output)
    }

    /// As [`Groups::write_json_lines`](super::Groups::write_json_lines).
    pub fn write_json_lines(self, output: impl Write) -> io::Result<()> {
        self.write(Layout::JsonLines, output)
    }

    fn write(mut self, layout: Layout, mut output: impl Write) -> io::Result<()> {
        let offset = |game: u32| self.offsets[game as usize][1];
        for group in self.duplicates.chunk_by(|a, b| a.kept == b.kept) {
            let copies = (group.iter()).map(|copy| (offset(copy.game), Some(copy.differences)));
            let kept = offset(group[0].kept);
            report::write_group(layout, &mut self.descriptions, kept, copies, &mut output)?;
        }
        output.flush()
    }
}
