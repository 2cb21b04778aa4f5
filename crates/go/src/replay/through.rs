//! Plays a game to its end in one go, which is much faster than step by step.

use kifu::{Event, Game};

use super::batch::Batch;
use super::referee::Referee;
use super::step::Step;
use crate::property::action::NonMove;
use crate::property::effect::Effect;
use crate::property::main_line::read_main_line;
use crate::property::moves::Move;

/// Shows `visit` some of the steps, among them all that capture. The referee must have been started
/// on this game.
pub(super) fn play_main_line(
    game: &Game<'_>,
    referee: &mut Referee,
    moves: &mut Vec<Move>,
    mut visit: impl FnMut(Step),
) {
    let mut play = |referee: &mut Referee, mut moves: &[Move]| {
        referee.look_ahead(game);
        while let Some((_, step)) = referee.play_some(&mut moves) {
            visit(step);
        }
    };
    let mut played = 0;
    read_main_line(game, referee.board().size(), moves, |between| {
        if played < between.earlier.len() {
            play(referee, &between.earlier[played..]);
            played = between.earlier.len();
        }
        referee.apply(between.non_move);
    });
    play(referee, &moves[played..]);
    referee.imply_handicap(None);
}

/// Tells whether every move was legal. The referee must have been started on this game.
pub(super) fn play_all_lines(game: &Game<'_>, referee: &mut Referee) -> bool {
    let size = referee.board().size();
    let mut player = Player {
        referee,
        batch: Batch::new(),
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
                    if player.batch.hold(Move::read(color, value.raw(), size)) {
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
    batch: Batch<Move>,
    is_legal: bool,
}

impl Player<'_> {
    #[inline(never)]
    fn play_batch(&mut self) {
        let further = self.batch.drain(|mut moves| {
            while let Some((_, step)) = self.referee.play_some(&mut moves) {
                self.is_legal &= step.illegal.is_none();
            }
        });
        if let Some(stone) = further {
            self.referee.apply(stone);
        }
    }

    #[inline(always)]
    fn parenthesis(&mut self, parenthesis: NonMove<'_>) {
        self.batch.end_node();
        self.apply(parenthesis);
    }

    #[inline(never)]
    fn apply(&mut self, non_move: NonMove<'_>) {
        self.play_batch();
        self.is_legal &= self.referee.apply(non_move);
    }
}
