//! One loaded game.

use kifu::GameBuf;
use kifu_go::Matcher;
use kifu_go::internal::read_changes;

use crate::information::KeptInformation;
use crate::record::{Kept, Record};

/// What an allocator takes for a game's bytes, changes and names, besides their contents.
const ALLOCATIONS: usize = 4 * 24;

/// A game on its way from a scan to [`LoadedGames::add`](super::LoadedGames::add).
#[derive(Clone, Debug)]
pub struct LoadedGame {
    game: GameBuf,
    kept: Kept,
}

impl LoadedGame {
    /// The work of a scan that loads games.
    pub(super) fn read(
        matcher: &mut Matcher,
        record: &Record<'_>,
        _: &mut Vec<u8>,
    ) -> Result<Self, kifu::Error> {
        let kept = Kept {
            information: KeptInformation::new(record.info()?),
            changes: read_changes(matcher, record.whole()),
        };
        let game = record.game().to_buf();
        Ok(Self { game, kept })
    }

    #[inline]
    pub(super) fn record<'a>(&'a self, source: &'a str) -> Record<'a> {
        Record::new(source, self.game.as_game()).with_kept(&self.kept)
    }

    #[inline]
    pub(super) fn prefetch(&self) {
        if let Some(changes) = &self.kept.changes {
            changes.prefetch();
        }
    }

    /// The bytes that it has allocated.
    pub(super) fn memory(&self) -> usize {
        let changes = self.kept.changes.as_ref().map_or(0, |it| it.memory());
        ALLOCATIONS + self.game.as_game().bytes().len() + changes + self.kept.information.memory()
    }
}
