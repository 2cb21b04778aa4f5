//! The events of a game that change the board.

use std::ops::ControlFlow;

use kifu::{Color, Event, Game, Reader};

use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::error::Error;
use crate::info::GameInfo;
use crate::property::effect::Effect;
use crate::property::moves::Move;

/// What can come between two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interlude {
    StartVariation,
    EndVariation,
    SetUp(Rectangle, Option<Color>),
    Turn,
}

/// A game's moves and interludes in file order, except that a node's move comes after its setup.
#[derive(Debug)]
pub(crate) struct Actions<'a> {
    events: Reader<'a>,
    size: Size,
    /// The parenthesis that ended the node whose move came out last.
    queued: Option<Interlude>,
}

impl<'a> Actions<'a> {
    /// The game must have no grammar error, as one whose [`GameInfo`] was read has not.
    pub(crate) fn new(game: &Game<'a>, size: Size) -> Actions<'a> {
        Actions {
            events: game.events(),
            size,
            queued: None,
        }
    }

    /// Reads to the end of the next move's node, unless `visit` breaks at an interlude before it.
    #[inline]
    pub(crate) fn next_move(
        &mut self,
        mut visit: impl FnMut(Interlude) -> ControlFlow<()>,
    ) -> Option<Move> {
        if let Some(parenthesis) = self.queued.take() {
            visit(parenthesis).continue_value()?;
        }
        let (mut effect, mut held) = (Effect::Nothing, None);
        loop {
            // Matched in place: `?` would move the event, and that copy stalls the processor.
            let interlude = match self.events.next() {
                Some(Ok(Event::Node)) if held.is_some() => return held,
                Some(Ok(Event::Node)) => continue,
                Some(Ok(Event::Property(ident))) => {
                    effect = Effect::of(ident);
                    continue;
                }
                Some(Ok(Event::Value(value))) => match effect {
                    Effect::Move(color) => {
                        if Move::displaces(color, held) {
                            held = Some(Move::read(color, value.raw(), self.size));
                        }
                        continue;
                    }
                    Effect::SetUp(stone) => match Rectangle::from_sgf(value.raw()) {
                        Some(points) => Interlude::SetUp(points, stone),
                        None => continue,
                    },
                    Effect::Turn => Interlude::Turn,
                    Effect::Nothing => continue,
                },
                Some(Ok(Event::StartVariation)) => Interlude::StartVariation,
                Some(Ok(Event::EndVariation)) => Interlude::EndVariation,
                Some(Err(_)) | None => return None,
            };
            if held.is_some()
                && matches!(
                    interlude,
                    Interlude::StartVariation | Interlude::EndVariation
                )
            {
                self.queued = Some(interlude);
                return held;
            }
            visit(interlude).continue_value()?;
        }
    }

    /// As [`next_move`](Self::next_move), but the end of the main line is the end.
    #[inline]
    pub(crate) fn next_main_move(&mut self, mut visit: impl FnMut(Interlude)) -> Option<Move> {
        self.next_move(|interlude| match interlude {
            Interlude::EndVariation => ControlFlow::Break(()),
            Interlude::StartVariation => ControlFlow::Continue(()),
            Interlude::SetUp(..) | Interlude::Turn => {
                visit(interlude);
                ControlFlow::Continue(())
            }
        })
    }
}

/// The moves of the main line, with no board and no check of legality.
///
/// ```
/// let game = kifu::games(b"(;SZ[9];B[ee](;W[])(;W[cc]))").next().unwrap()?;
/// let points: Vec<_> = kifu_go::moves(&game)?.map(|played| played.point()).collect();
/// assert_eq!(points, [kifu_go::Point::new(4, 4), None]);
/// # Ok::<(), kifu_go::Error>(())
/// ```
///
/// # Errors
///
/// The game is not Go, has an impossible size, or was read strictly and is not valid SGF.
pub fn moves<'a>(game: &Game<'a>) -> Result<impl Iterator<Item = Move> + use<'a>, Error> {
    let size = GameInfo::read(game)?.go_board()?;
    let mut actions = Actions::new(game, size);
    Ok(std::iter::from_fn(move || actions.next_main_move(|_| {})).fuse())
}
