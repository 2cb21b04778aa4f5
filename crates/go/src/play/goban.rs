//! The board that plays.

use std::fmt;

use kifu::Color;

use crate::board::Board;
use crate::board::handicap::ThirdStone;
use crate::board::point::Point;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::error::Illegal;
use crate::property::action::NonMove;
use crate::property::moves::Move;
use crate::replay::referee::Referee;
use crate::replay::step::Step;

/// More moves than any real game has.
const LONGEST_GAME: usize = 4096;

/// A board to play on, which knows the rules and can take moves back. It is the one that
/// [`Replay`](crate::Replay) uses.
///
/// Either colour may move at any time, as in SGF and GTP. A move's point is `None` for a pass.
///
/// ```
/// use kifu::Color::{Black, White};
/// use kifu_go::{Goban, Illegal, Point, Rules, Size};
///
/// let mut goban = Goban::new(Size::new(3, 3).unwrap(), Rules::CHINESE);
/// goban.play(Black, Point::new(1, 0))?;
/// goban.play(White, Point::new(0, 0))?;
/// assert_eq!(goban.play(Black, Point::new(0, 1))?.captures(), 1);
/// assert_eq!(goban.play(White, Point::new(0, 0)), Err(Illegal::Suicide));
/// assert_eq!(goban.board().area_score(), 9);
///
/// goban.undo();
/// assert_eq!(goban.board().to_string(), "OX./.../...");
/// # Ok::<(), Illegal>(())
/// ```
#[derive(Clone)]
pub struct Goban {
    referee: Referee,
    tally: Tally,
    /// The tally at each of the referee's checkpoints.
    earlier: Vec<Tally>,
}

/// What players keep track of, and legality does not depend on.
#[derive(Clone, Copy)]
struct Tally {
    turn: Color,
    /// Black's and White's.
    captures: [u32; 2],
    last_move: Option<Step>,
}

impl Goban {
    /// An empty board, with Black to play.
    pub fn new(size: Size, rules: Rules) -> Goban {
        Goban::with(size, Some(rules))
    }

    /// Without rules, it takes them from the first `RU` that it is shown.
    pub(super) fn with(size: Size, rules: Option<Rules>) -> Goban {
        Goban {
            referee: Referee::with_checkpoints(size, rules),
            tally: Tally {
                turn: Color::Black,
                captures: [0; 2],
                last_move: None,
            },
            earlier: Vec::new(),
        }
    }

    /// The stones, with their chains, liberties and score.
    pub fn board(&self) -> &Board {
        self.referee.board()
    }

    /// The rules that moves are judged by.
    pub fn rules(&self) -> Rules {
        self.referee.rules().unwrap_or_default()
    }

    /// Who plays next: the opponent of the last mover, unless [`set_turn`](Self::set_turn) has said
    /// otherwise since.
    pub fn turn(&self) -> Color {
        self.tally.turn
    }

    /// Says who plays next, as after placing handicap stones.
    pub fn set_turn(&mut self, color: Color) {
        self.tally.turn = color;
    }

    /// The latest move or pass, which also has its number.
    pub fn last_move(&self) -> Option<Step> {
        self.tally.last_move
    }

    /// How many stones this player has taken, with those that the opponent lost by suicide.
    pub fn captures(&self, by: Color) -> u32 {
        self.tally.captures[usize::from(by == Color::White)]
    }

    /// The points that the latest move or setup has emptied, in reading order.
    pub fn removed(&self) -> impl Iterator<Item = Point> + use<> {
        self.referee.emptied_since_checkpoint().points()
    }

    /// The point on which the last mover's opponent may not retake a ko at once.
    pub fn ko(&self) -> Option<Point> {
        self.referee.ko()
    }

    /// Plays a move, if it is legal.
    ///
    /// # Errors
    ///
    /// Why it is not. Nothing has changed then.
    pub fn play(&mut self, color: Color, point: Option<Point>) -> Result<Step, Illegal> {
        let step = self.force(color, point);
        match step.fault() {
            None => Ok(step),
            Some(fault) => {
                self.undo();
                Err(fault)
            }
        }
    }

    /// Plays a move even if it is illegal, as [`Replay`](crate::Replay) does. The step tells what
    /// was wrong with it.
    pub fn force(&mut self, color: Color, point: Option<Point>) -> Step {
        self.execute(Move::on(self.board().size(), color, point))
    }

    /// What [`play`](Self::play) would give, without playing.
    ///
    /// # Errors
    ///
    /// Why the move is illegal.
    pub fn check(&self, color: Color, point: Option<Point>) -> Result<Step, Illegal> {
        let played = Move::on(self.board().size(), color, point);
        let step = self.referee.without_past().play(played);
        step.fault().map_or(Ok(step), Err)
    }

    /// The points on which this player may put a stone, in reading order. A pass is always legal.
    pub fn legal_moves(&self, color: Color) -> impl Iterator<Item = Point> + use<> {
        let mut trial = self.referee.without_past();
        self.board().size().points().filter(move |&point| {
            trial.board().get(point).is_none() && {
                trial.checkpoint();
                let step = trial.play(Move::new(color, Some(point)));
                trial.take_back();
                step.fault().is_none()
            }
        })
    }

    /// Puts stones on points, or with `None` empties them, as `AB`, `AW` and `AE` do. It captures
    /// nothing, and ends any ko.
    ///
    /// ```
    /// use kifu::Color::{Black, White};
    /// use kifu_go::{Goban, Rules, Size};
    ///
    /// let mut goban = Goban::new(Size::STANDARD, Rules::JAPANESE);
    /// let handicap = Size::STANDARD.handicap_points(4).unwrap();
    /// goban.set_up(handicap.map(|point| (point, Some(Black))))?;
    /// goban.set_turn(White);
    /// assert_eq!(goban.legal_moves(goban.turn()).count(), 357);
    /// # Ok::<(), kifu_go::Illegal>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Illegal::OffBoard`], if the board lacks one of the points. Nothing has changed then.
    pub fn set_up(
        &mut self,
        stones: impl IntoIterator<Item = (Point, Option<Color>)>,
    ) -> Result<(), Illegal> {
        let (stones, size) = (Vec::from_iter(stones), self.board().size());
        if !stones.iter().all(|&(point, _)| size.contains(point)) {
            return Err(Illegal::OffBoard);
        }
        self.checkpoint();
        self.referee.interrupt();
        for (point, stone) in stones {
            self.referee.set_up([point].into_iter(), stone);
        }
        Ok(())
    }

    /// Takes back the latest move or setup, and tells whether there was one. To bound its memory, a
    /// board forgets its past each time that it comes to eight million moves or changed points.
    pub fn undo(&mut self) -> bool {
        let tally = self.earlier.pop().filter(|_| self.referee.take_back());
        self.tally = tally.unwrap_or(self.tally);
        tally.is_some()
    }

    /// Starts what one [`undo`](Self::undo) takes back.
    pub(super) fn checkpoint(&mut self) {
        if self.referee.checkpoint() == 0 {
            self.earlier.clear();
        }
        self.earlier.push(self.tally);
    }

    pub(super) fn apply(&mut self, non_move: NonMove<'_>) {
        self.referee.apply(non_move);
    }

    /// See [`Referee::imply_handicap`].
    pub(super) fn imply_handicap(&mut self, next: Option<Color>) {
        self.referee.imply_handicap(next);
    }

    pub(super) fn set_third_stone(&mut self, third: ThirdStone) {
        self.referee.set_third_stone(third);
    }

    pub(super) fn handicap(&self) -> Option<u32> {
        self.referee.handicap()
    }

    /// Plays a move, as a step of its own for [`undo`](Self::undo).
    pub(super) fn execute(&mut self, played: Move) -> Step {
        self.checkpoint();
        let (step, mover) = (self.referee.play(played), played.color());
        let is_suicide = step
            .point()
            .is_some_and(|point| self.board().get(point).is_none());
        let (taker, taken) = if is_suicide {
            (!mover, self.referee.lifted().len() as u32)
        } else {
            (mover, step.captures())
        };
        let captures = &mut self.tally.captures[usize::from(taker == Color::White)];
        *captures = captures.saturating_add(taken);
        (self.tally.turn, self.tally.last_move) = (!mover, Some(step));
        step
    }
}

impl fmt::Debug for Goban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Goban")
            .field("board", self.board())
            .field("rules", &self.rules())
            .field("turn", &self.turn())
            .field("ko", &self.ko())
            .finish_non_exhaustive()
    }
}

/// A copy in bounded time. It has no past to take back if the game is thousands of moves long.
pub fn bounded_copy(goban: &Goban) -> Goban {
    if goban.earlier.len() <= LONGEST_GAME {
        return goban.clone();
    }
    Goban {
        referee: goban.referee.without_past(),
        tally: goban.tally,
        earlier: Vec::new(),
    }
}
