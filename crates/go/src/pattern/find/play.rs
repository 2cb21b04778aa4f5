//! Plays a game's main line, and tells a watcher how the board changes.

use kifu::{Color, Game};

use crate::board::cell::{EMPTY, Place};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::property::action::NonMove;
use crate::property::main_line::{Between, read_main_line};
use crate::property::moves::Move;
use crate::replay::referee::Referee;

/// What follows the board of a main line.
pub(super) trait Watcher {
    /// A move that puts a stone on an empty point, does nothing else, and so makes a position.
    fn add_stone(&mut self, stone: Stone);

    /// Any other move. What it changes comes next.
    fn count_move(&mut self, played: Move);

    /// What a point holds, after setup or such a move. It may have held that before.
    fn set(&mut self, point: Point, stone: Option<Color>);

    /// The points that were set make a position.
    fn end_position(&mut self);

    /// These moves are all that is left of the game.
    fn take_rest(&mut self, _moves: &[Move]) {}

    /// This stone, which comes next, is never removed.
    fn take_staying(&mut self, _stone: Stone) {}

    /// Whether later moves can tell it nothing.
    fn is_done(&self) -> bool;
}

/// Leaves the whole main line in `moves`, even if the watcher is done before its end.
pub(super) fn play(
    (game, size): (&Game<'_>, Size),
    referee: &mut Referee,
    moves: &mut Vec<Move>,
    watcher: &mut impl Watcher,
) {
    referee.start(size);
    referee.ignore_superko();
    let mut player = Player {
        game,
        referee,
        watcher,
        played: 0,
        set_up: None,
    };
    read_main_line(game, size, moves, |between| player.apply(&between));
    player.imply_handicap(moves);
    player.show_setup();
    player.watcher.take_rest(&moves[player.played..]);
    player.watcher.end_position();
    player.play(moves);
}

/// Moves are played only when setup follows them or the main line ends, for then it is known what
/// is still to come, and the rest may be left unplayed.
struct Player<'a, W> {
    game: &'a Game<'a>,
    referee: &'a mut Referee,
    watcher: &'a mut W,
    /// How many moves have been played.
    played: usize,
    /// The points that have been set up since the last position.
    set_up: Option<PointSet>,
}

impl<W: Watcher> Player<'_, W> {
    fn apply(&mut self, between: &Between<'_, '_>) {
        let (earlier, size) = (between.earlier, self.referee.board().size());
        match between.non_move {
            NonMove::SetUp(_, value) => {
                if self.played < earlier.len() {
                    self.imply_handicap(earlier);
                    self.end_setup();
                    self.play(earlier);
                } else if !between.follows_setup && self.set_up.is_some() {
                    self.end_setup();
                }
                let points = self.set_up.get_or_insert(PointSet::new());
                if let Some(range) = Rectangle::from_sgf(value.raw()) {
                    points.extend(range.points(size));
                }
            }
            _ if !earlier.is_empty() => return,
            NonMove::FurtherStone(point) => {
                self.set_up.get_or_insert(PointSet::new()).insert(point);
            }
            NonMove::Handicap(_) | NonMove::PortalHandicap(_) | NonMove::Turn(_) => {}
            // No other changes the stones.
            _ => return,
        }
        self.referee.apply(between.non_move);
    }

    /// Sets up any handicap stones that the main line's `moves` imply.
    fn imply_handicap(&mut self, moves: &[Move]) {
        let first_mover = moves.first().map(|played| played.color());
        self.referee.look_ahead(self.game);
        if self.referee.imply_handicap(first_mover) {
            let points = self.set_up.get_or_insert(PointSet::new());
            points.extend(self.referee.board().size().points());
        }
    }

    /// Shows the position that setup has made, or the empty board if a game starts with none.
    fn end_setup(&mut self) {
        self.show_setup();
        self.watcher.end_position();
    }

    fn show_setup(&mut self) {
        if let Some(points) = &self.set_up {
            points.points().for_each(|point| self.show(point));
            self.set_up = None;
        }
    }

    /// Plays those of the main line's `moves` that have not been played.
    #[inline(never)]
    fn play(&mut self, moves: &[Move]) {
        for &played in &moves[self.played..] {
            if self.watcher.is_done() {
                break;
            }
            let step = self.referee.play(played);
            let Some(place) = played.place() else {
                self.watcher.count_move(played);
                continue;
            };
            let has_lifted = step.captures() > 0 || self.referee.board().cell(place) == EMPTY;
            if has_lifted || step.illegal().is_some() {
                self.show_lifting(played, place, has_lifted);
            } else {
                self.watcher.add_stone(played.stone());
            }
        }
        self.played = moves.len();
    }

    /// After a move that captured, was a suicide, or replaced a stone.
    #[inline(never)]
    fn show_lifting(&mut self, played: Move, place: Place, has_lifted: bool) {
        self.watcher.count_move(played);
        self.show(place.point());
        if has_lifted {
            for index in 0..self.referee.lifted().len() {
                self.show(self.referee.lifted()[index].point());
            }
        }
        self.watcher.end_position();
    }

    fn show(&mut self, point: Point) {
        self.watcher.set(point, self.referee.board().get(point));
    }
}
