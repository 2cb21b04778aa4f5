//! The events of a game that bear on the play: its moves, and what comes between them.

use kifu::{Color, Event, Game, Reader, Value};

use super::effect::{Effect, displaces};

/// Who moves, and the value that says where.
pub(crate) type WrittenMove<'a> = (Color, &'a [u8]);

/// What can come between two moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Interlude<'a> {
    StartVariation,
    EndVariation,
    SetUp(Option<Color>, Value<'a>),
    Turn(Value<'a>),
    Handicap(Value<'a>),
    Rules(Value<'a>),
}

impl<'a> Interlude<'a> {
    #[inline(always)]
    pub(crate) fn of(effect: Effect, value: Value<'a>) -> Option<Interlude<'a>> {
        match effect {
            Effect::SetUp(stone) => Some(Interlude::SetUp(stone, value)),
            Effect::Turn => Some(Interlude::Turn(value)),
            Effect::Handicap => Some(Interlude::Handicap(value)),
            Effect::Rules => Some(Interlude::Rules(value)),
            Effect::Move(_) | Effect::Nothing => None,
        }
    }
}

/// The node that is being read. Its move is held back until it ends, to come after its setup.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenNode<'a> {
    effect: Effect,
    held: Option<WrittenMove<'a>>,
}

impl<'a> OpenNode<'a> {
    /// Takes the next event, and gives the move and then the interlude that it completes.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        event: Event<'a>,
    ) -> (Option<WrittenMove<'a>>, Option<Interlude<'a>>) {
        match (event, self.effect) {
            (Event::Node, _) => (self.held.take(), None),
            (Event::Property(ident), _) => {
                self.effect = Effect::of(ident);
                (None, None)
            }
            (Event::Value(value), Effect::Move(color)) => {
                if displaces(color, self.held.map(|(earlier, _)| earlier)) {
                    self.held = Some((color, value.raw()));
                }
                (None, None)
            }
            (Event::Value(value), effect) => (None, Interlude::of(effect, value)),
            (Event::StartVariation, _) => (self.held.take(), Some(Interlude::StartVariation)),
            (Event::EndVariation, _) => (self.held.take(), Some(Interlude::EndVariation)),
        }
    }
}

/// A game's moves and interludes, one move at a time.
#[derive(Debug)]
pub(crate) struct Actions<'a> {
    events: Reader<'a>,
    /// The parenthesis that ended the node whose move came out last.
    queued: Option<Interlude<'a>>,
}

impl<'a> Actions<'a> {
    pub(crate) fn new(game: &Game<'a>) -> Actions<'a> {
        Actions {
            events: game.events(),
            queued: None,
        }
    }

    /// Reads to the end of the next move's node, as long as `goes_on` says so of each interlude
    /// before it.
    #[inline]
    pub(crate) fn next_move(
        &mut self,
        mut goes_on: impl FnMut(Interlude<'a>) -> bool,
    ) -> Option<WrittenMove<'a>> {
        if self
            .queued
            .take()
            .is_some_and(|parenthesis| !goes_on(parenthesis))
        {
            return None;
        }
        let mut node = OpenNode::default();
        loop {
            // Matched in place: `?` would move the event, and that copy stalls the processor.
            let Some(Ok(event)) = self.events.next() else {
                return None;
            };
            let (played, interlude) = node.push(event);
            if played.is_some() {
                self.queued = interlude;
                return played;
            }
            if interlude.is_some_and(|interlude| !goes_on(interlude)) {
                return None;
            }
        }
    }

    /// As [`next_move`](Self::next_move), but the end of the main line is the end, and `visit` sees
    /// no parentheses.
    #[inline]
    pub(crate) fn next_main_move(
        &mut self,
        mut visit: impl FnMut(Interlude<'a>),
    ) -> Option<WrittenMove<'a>> {
        self.next_move(|interlude| {
            match interlude {
                Interlude::EndVariation => return false,
                Interlude::StartVariation => {}
                _ => visit(interlude),
            }
            true
        })
    }
}
