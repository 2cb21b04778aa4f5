//! Plays a game to its end in one go, which is much faster than step by step.

use kifu::{Event, Game};

use super::batch::Batch;
use super::referee::Referee;
use crate::property::action::NonMove;
use crate::property::effect::Effect;
use crate::property::moves::Move;

/// The lines that are still to be played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lines {
    Main,
    All,
    None,
}

/// Tells whether every move was legal. The referee must have been started on this game.
pub(super) fn play_through(game: &Game<'_>, referee: &mut Referee, lines: Lines) -> bool {
    let size = referee.board().size();
    let mut player = Player {
        referee,
        batch: Batch::new(),
        lines,
        is_legal: true,
    };
    // `fold` takes a whole move at a time, which is much faster than pulling its three events.
    game.events().fold(
        Effect::Nothing,
        #[inline(always)]
        |effect, event| {
            match (event, effect) {
                (Ok(Event::Node), _) => player.batch.end_node(),
                (Ok(Event::Property(ident)), _) => return Effect::of(ident),
                (Ok(Event::Value(value)), Effect::Move(color)) => {
                    if player.batch.hold(Move::read(color, value.raw(), size), ()) {
                        player.play_batch();
                    }
                }
                (Ok(Event::Value(value)), _) => {
                    if let Some(non_move) = NonMove::of(effect, value) {
                        player.apply(non_move);
                        player.referee.look_ahead(game);
                    }
                }
                (Ok(Event::StartVariation), _) => player.parenthesis(NonMove::StartVariation),
                (Ok(Event::EndVariation), _) => player.parenthesis(NonMove::EndVariation),
                (Err(_), _) => {}
            }
            effect
        },
    );
    player.is_legal
}

struct Player<'r> {
    referee: &'r mut Referee,
    batch: Batch<()>,
    lines: Lines,
    is_legal: bool,
}

impl Player<'_> {
    #[inline(never)]
    fn play_batch(&mut self) {
        let further = self.batch.drain(|mut moves| {
            while self.lines != Lines::None
                && let Some((_, step)) = self.referee.play_some(&mut moves)
            {
                self.is_legal &= step.illegal.is_none();
            }
        });
        if let Some(stone) = further.filter(|_| self.lines != Lines::None) {
            self.referee.apply(stone);
        }
    }

    #[inline(always)]
    fn parenthesis(&mut self, parenthesis: NonMove<'_>) {
        match (parenthesis, self.lines) {
            // The node that follows ends this one.
            (NonMove::StartVariation, Lines::Main) | (_, Lines::None) => {}
            _ => {
                self.batch.end_node();
                self.apply(parenthesis);
            }
        }
    }

    #[inline(never)]
    fn apply(&mut self, non_move: NonMove<'_>) {
        self.play_batch();
        match (non_move, self.lines) {
            (_, Lines::None) => {}
            (NonMove::EndVariation, Lines::Main) => {
                self.referee.imply_handicap(None);
                self.lines = Lines::None;
            }
            _ => self.is_legal &= self.referee.apply(non_move),
        }
    }
}
