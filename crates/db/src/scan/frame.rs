//! From bytes of SGF to games and notes.

use std::io::{self, Read};
use std::ops::ControlFlow;

use kifu::{Game, GameReader, Mark};

use super::item::Note;
use crate::error::Error;

/// Breaks when no more games are wanted.
pub(super) type Flow = ControlFlow<()>;

pub(super) fn go_on_if(is_wanted: bool) -> Flow {
    if is_wanted {
        Flow::Continue(())
    } else {
        Flow::Break(())
    }
}

pub(super) enum Found<'a> {
    Game(Game<'a>),
    Note(Note),
}

impl Found<'_> {
    pub(super) fn error(error: impl Into<Error>) -> Self {
        Self::Note(Note::Error(error.into()))
    }
}

/// The offset just after a game.
pub(super) fn end_offset(game: &Game<'_>) -> u64 {
    game.offset() + game.bytes().len() as u64
}

/// A `GameReader` whose buffer is kept from one input to the next.
pub(super) struct Framer {
    options: kifu::Options,
    idle: Option<GameReader<io::Empty>>,
}

impl Framer {
    pub(super) fn new(options: kifu::Options) -> Self {
        let idle = None;
        Self { options, idle }
    }

    /// Shows `visit` all that is in `input`, which starts at `after` in its source.
    pub(super) fn frame(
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
            games = games.resume(mark);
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

/// A function as a `Read`.
pub(super) struct ReadWith<F: FnMut(&mut [u8]) -> io::Result<usize>>(pub(super) F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0(buffer)
    }
}
