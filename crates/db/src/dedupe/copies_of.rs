//! The records and their groups, for work that learns from copies and drops none.

use std::io;

use kifu_go::GameInfo;

use super::Dedupe;
use super::stored::Stored;
use super::version::Versions;
use crate::scan::Scan;
use crate::scan::item::Item;

/// All the records of a scan, numbered from 0.
pub(crate) struct Records(Versions);

impl Dedupe {
    /// Also gives each group of records that have the same moves.
    pub(crate) fn group(
        mut self,
        scan: Scan,
        visit: impl FnMut(&Item<'_, ()>),
    ) -> io::Result<(Records, Vec<Vec<u32>>)> {
        let (finder, records) = self.store(scan, visit)?;
        let members = finder.finish(&mut self.interrupt.0)?;
        let groups = members.chunk_by(|a, b| a.group == b.group);
        let groups = groups.map(|group| group.iter().map(|member| member.game).collect());
        Ok((
            Records(Versions::new(records, self.likeness)),
            groups.collect(),
        ))
    }
}

impl Records {
    pub(crate) fn len(&mut self) -> u32 {
        self.0.records().len()
    }

    /// A record's source, its number there and its information, if it reads back.
    pub(crate) fn read(&mut self, game: u32) -> io::Result<Option<(&str, u64, GameInfo<'_>)>> {
        let stored = Stored::read(self.0.records().read(game)?)?;
        let info = stored.game().and_then(|game| GameInfo::read(&game).ok());
        Ok(info.map(|info| (stored.source, stored.number, info)))
    }

    /// The pairs among some records of one group that are copies of one game, as indexes into `games`.
    pub(crate) fn copies_among(&mut self, games: &[u32]) -> io::Result<Vec<[usize; 2]>> {
        let versions = games.iter().map(|&game| self.0.read(game));
        let versions = versions.collect::<io::Result<Vec<_>>>()?;
        let pairs = (0..games.len()).flat_map(|later| (0..later).map(move |first| [first, later]));
        let are_copies = |&[first, later]: &[usize; 2]| match (&versions[first], &versions[later]) {
            (Some(first), Some(later)) => first.is_same_game(later),
            _ => false,
        };
        Ok(pairs.filter(are_copies).collect())
    }
}
