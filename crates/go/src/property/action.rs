//! The events of a game that bear on the play: its moves, and what comes between them.

use kifu::{Color, Event, Game, Reader, Value};

use super::effect::{Effect, displaces};
use crate::board::point::Point;

/// Who moves, and the value that says where.
pub(crate) type WrittenMove<'a> = (Color, &'a [u8]);

/// What can come between two moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NonMove<'a> {
    StartVariation,
    EndVariation,
    SetUp(Option<Color>, Value<'a>),
    Turn(Value<'a>),
    Handicap(Value<'a>),
    PortalHandicap(Value<'a>),
    Rules(Value<'a>),
    /// Some programs write handicap stones as one move: `B[dd][dp][pp]`. The first value is the
    /// move, and this is one of the others. It is a stone only at the start of a line that lists none.
    FurtherStone(Point),
}

impl<'a> NonMove<'a> {
    #[inline(always)]
    pub(crate) fn of(effect: Effect, value: Value<'a>) -> Option<NonMove<'a>> {
        match effect {
            Effect::SetUp(stone) => Some(NonMove::SetUp(stone, value)),
            Effect::Turn => Some(NonMove::Turn(value)),
            Effect::Handicap => Some(NonMove::Handicap(value)),
            Effect::PortalHandicap => Some(NonMove::PortalHandicap(value)),
            Effect::Rules => Some(NonMove::Rules(value)),
            Effect::Move(_) | Effect::Nothing => None,
        }
    }

    /// What comes of a value of `B` or `W` that does not displace the node's move, at `played`.
    #[cold]
    pub(crate) fn of_further_move(
        color: Color,
        point: Option<Point>,
        played: Option<Point>,
    ) -> Option<NonMove<'a>> {
        let stone = point.filter(|_| color == Color::Black && point != played);
        stone.map(NonMove::FurtherStone)
    }
}

/// A game's moves and [`NonMove`]s, in file order, except that a node's move comes after its setup.
#[derive(Debug)]
pub(crate) struct Actions<'a> {
    events: Reader<'a>,
    /// The parenthesis that ended the node whose move came out last.
    queued: Option<NonMove<'a>>,
}

impl<'a> Actions<'a> {
    pub(crate) fn new(game: &Game<'a>) -> Actions<'a> {
        Actions {
            events: game.events(),
            queued: None,
        }
    }

    /// Reads to the end of the next move's node, as long as `goes_on` says so of each [`NonMove`]
    /// before it.
    #[inline]
    pub(crate) fn next_move(
        &mut self,
        mut goes_on: impl FnMut(NonMove<'a>) -> bool,
    ) -> Option<WrittenMove<'a>> {
        if self
            .queued
            .take()
            .is_some_and(|parenthesis| !goes_on(parenthesis))
        {
            return None;
        }
        let (mut effect, mut mover, mut raw) = (Effect::Nothing, None, &[][..]);
        loop {
            // Matched in place: `?` would move the event, and that copy stalls the processor.
            let parenthesis = match self.events.next() {
                Some(Ok(Event::Node)) if mover.is_some() => break,
                Some(Ok(Event::Node)) => continue,
                Some(Ok(Event::Property(ident))) => {
                    effect = Effect::of(ident);
                    continue;
                }
                Some(Ok(Event::Value(value))) => {
                    if let Effect::Move(color) = effect {
                        if displaces(color, mover) {
                            (mover, raw) = (Some(color), value.raw());
                        } else {
                            let [point, played] = [value.raw(), raw].map(Point::from_sgf);
                            let further = NonMove::of_further_move(color, point, played);
                            if further.is_some_and(|found| !goes_on(found)) {
                                return None;
                            }
                        }
                    } else if NonMove::of(effect, value).is_some_and(|found| !goes_on(found)) {
                        return None;
                    }
                    continue;
                }
                Some(Ok(Event::StartVariation)) => NonMove::StartVariation,
                Some(Ok(Event::EndVariation)) => NonMove::EndVariation,
                Some(Err(_)) | None => return None,
            };
            if mover.is_some() {
                self.queued = Some(parenthesis);
                break;
            }
            if !goes_on(parenthesis) {
                return None;
            }
        }
        mover.map(|color| (color, raw))
    }

    /// As [`next_move`](Self::next_move), but the end of the main line is the end, and `visit` sees
    /// no parentheses.
    #[inline]
    pub(crate) fn next_main_move(
        &mut self,
        mut visit: impl FnMut(NonMove<'a>),
    ) -> Option<WrittenMove<'a>> {
        self.next_move(|non_move| {
            match non_move {
                NonMove::EndVariation => return false,
                NonMove::StartVariation => {}
                _ => visit(non_move),
            }
            true
        })
    }
}
