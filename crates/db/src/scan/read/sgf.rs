//! From bytes of SGF to games and notes.

use std::io::{self, Read};

use kifu::internal::{Mark, resume};
use kifu::{Game, GameReader};

use super::sink::{Flow, Found};
use crate::error::Error;
use crate::scan::item::Note;

/// The offset just after a game.
pub(crate) fn end_offset(game: &Game<'_>) -> u64 {
    game.offset() + game.bytes().len() as u64
}

/// A `GameReader` whose buffer is kept from one input to the next.
pub(crate) struct SgfReader {
    options: kifu::Options,
    idle: Option<GameReader<io::Empty>>,
}

impl SgfReader {
    pub(crate) fn new(options: kifu::Options) -> Self {
        let idle = None;
        Self { options, idle }
    }

    /// Shows `visit` all that is in `input`, which starts at `after` in its source.
    pub(crate) fn read(
        &mut self,
        source: &str,
        input: impl Read,
        after: Option<Mark>,
        mut visit: impl FnMut(Found<'_>) -> Flow,
    ) -> Flow {
        let mut games = match self.idle.take() {
            Some(idle) => idle.reuse(input),
            None => self.options.game_reader(input),
        };
        if let Some(mark) = after {
            resume(&mut games, mark);
        }
        let mut flow = Flow::Continue(());
        while flow.is_continue()
            && let Some(game) = games.next_game()
        {
            flow = visit(match game {
                Ok(game) => Found::Game(game),
                Err(error) => Found::error(Error::in_source(source, error)),
            });
        }
        let trailing = games.trailing_repair();
        self.idle = Some(games.reuse(io::empty()));
        flow?;
        trailing.map_or(flow, |repair| visit(Found::Note(Note::Repair(repair))))
    }
}
