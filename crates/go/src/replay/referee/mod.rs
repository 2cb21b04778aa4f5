//! Plays moves, judges them, and takes them back at the end of a variation.

pub(crate) mod handicap;
mod line;
mod undo;

use kifu::{Color, Value};

use self::line::{Fork, Line, NO_EXCHANGE, Progress, UNDO_LIMIT, bits};
use super::history::History;
use super::step::Step;
use crate::board::Board;
use crate::board::cell::{Cell, EMPTY, Place, cell_of};
use crate::board::handicap::ThirdStone;
use crate::board::point::Point;
use crate::board::position::Position;
use crate::board::rectangle::Rectangle;
use crate::board::rules::{Rules, Superko};
use crate::board::size::Size;
use crate::error::Illegal;
use crate::property::action::{NonMove, WrittenMove};
use crate::property::blank::is_blank;
use crate::property::moves::{Listed, Move, Target};

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    position: Box<Position>,
    fixed_rules: Option<Rules>,
    /// `None` until a line has a handicap of three.
    third_stone: Option<ThirdStone>,
    line: Line,
    progress: Progress,
    forks: Vec<Fork>,
    /// What cells held before they changed, since the first fork.
    changes: Vec<(Place, Cell)>,
    history: History,
    undo_limit: usize,
    /// False if moves need go neither into `changes` nor into `history`.
    keeps_record: bool,
    judges_superko: bool,
}

impl Referee {
    pub(crate) fn new(fixed_rules: Option<Rules>) -> Referee {
        Referee {
            position: Position::new(),
            fixed_rules,
            third_stone: None,
            line: Line::new(fixed_rules),
            progress: Progress::Unopened,
            forks: Vec::new(),
            changes: Vec::new(),
            history: History::new(),
            undo_limit: UNDO_LIMIT,
            keeps_record: false,
            judges_superko: true,
        }
    }

    /// Clears the board for a game.
    pub(crate) fn start(&mut self, size: Size) {
        self.position.clear(size);
        self.third_stone = None;
        self.line = Line::new(self.fixed_rules);
        self.progress = Progress::Unopened;
        self.forks.clear();
        self.changes.clear();
        self.history.clear();
        self.judges_superko = true;
        self.keeps_record = self.superko().is_some();
    }

    /// Spares the game that has just been started the search for repetitions.
    pub(crate) fn ignore_superko(&mut self) {
        (self.judges_superko, self.keeps_record) = (false, false);
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        self.position.board()
    }

    /// The rules of the current line, if they are known.
    pub(crate) fn rules(&self) -> Option<Rules> {
        self.line.rules
    }

    /// Who made the last move, unless setup has come since.
    pub(crate) fn last_mover(&self) -> Option<Color> {
        self.line.last_mover
    }

    /// The stones that the last stone lifted, if it lifted any: the opponent's, or in a suicide its
    /// own chain.
    pub(crate) fn lifted(&self) -> &[Place] {
        self.position.lifted()
    }

    /// The point on which the opponent of the last mover would retake a ko at once.
    pub(crate) fn ko(&self) -> Option<Point> {
        let [stone, taken] = self.line.exchange;
        let is_ko = taken != Place::NOWHERE
            && self.board().is_lone_in_atari(stone)
            && !(self.line.handicap.has_stones() && self.has_other_in_atari(taken, stone));
        is_ko.then(|| taken.point())
    }

    /// Whether a move on the point that `stone` has just emptied would take more than that stone.
    /// Only stones that were set up with no liberty can make it so.
    fn has_other_in_atari(&self, emptied: Place, stone: Place) -> bool {
        let is_in_atari = |place: Place| self.board().liberties(place.point()).count() == 1;
        let mut around = emptied.neighbours().into_iter().map(Place::at);
        around.any(|place| place != stone && is_in_atari(place))
    }

    #[inline(always)]
    pub(crate) fn read(&self, (color, raw): WrittenMove<'_>) -> Move {
        Move::read(color, raw, self.board().size())
    }

    /// Returns false for a variation that starts too far back for its position to be restored.
    #[inline(never)]
    pub(crate) fn apply(&mut self, non_move: NonMove<'_>) -> bool {
        match non_move {
            NonMove::StartVariation => return self.start_variation(),
            NonMove::EndVariation => {
                self.progress = self.forks.pop().map_or(Progress::Lost, Progress::Ended);
            }
            NonMove::SetUp(stone, value) => {
                if stone.is_some() && !is_blank(value) {
                    self.line.handicap.add_stones();
                }
                if let Some(range) = Rectangle::from_sgf(value.raw()) {
                    if stone.is_none() && self.line.moves == 0 {
                        self.line.emptied |= bits(range, self.board().size());
                    }
                    self.set_up(range.points(self.board().size()), stone);
                }
            }
            NonMove::Turn(value) => {
                self.line.handicap.state_turn(value);
                self.interrupt();
            }
            NonMove::Rules(value) if self.line.rules.is_none() => self.adopt_rules(value),
            NonMove::Rules(_) => {}
            // The others count only before the first move.
            _ if self.line.moves > 0 => {}
            NonMove::Handicap(value) => self.line.handicap.state(value),
            NonMove::PortalHandicap(value) => self.line.handicap.state_as_portal(value),
            NonMove::FurtherStone(point) => {
                if !self.line.handicap.has_stones() && self.board().size().contains(point) {
                    self.set_up(std::iter::once(point), Some(Color::Black));
                }
            }
        }
        true
    }

    fn adopt_rules(&mut self, name: Value<'_>) {
        self.line.rules = Rules::find(&name.simple_text());
        self.keeps_record |= self.superko().is_some();
        if let (Some(_), Some(mover)) = (self.line.rules, self.line.last_mover) {
            self.history.restart(!mover);
        }
    }

    pub(crate) fn set_up(&mut self, points: impl Iterator<Item = Point>, stone: Option<Color>) {
        let cell = cell_of(stone);
        for place in points.map(Place::of) {
            let before = self.board().cell(place);
            if before != cell {
                self.position.set(place, cell);
                if !self.forks.is_empty() {
                    self.changes.push((place, before));
                }
            }
        }
        self.interrupt();
        self.limit_undo();
    }

    /// After setup anyone may move, and no earlier position counts as a repetition.
    pub(crate) fn interrupt(&mut self) {
        (self.line.last_mover, self.line.exchange) = (None, NO_EXCHANGE);
    }

    /// Most moves put a stone on an empty point and do nothing else, and only those are played
    /// inline.
    #[inline(always)]
    pub(crate) fn play(&mut self, played: Move) -> Step {
        self.imply_handicap(Some(played.color()));
        let Some(place) = played
            .place()
            .filter(|&place| self.board().cell(place) == EMPTY)
        else {
            return self.play_unusual(played);
        };
        let lifted = self.position.play(place, cell_of(Some(played.color())));
        if lifted.is_some() || self.keeps_record {
            return self.judge(played, place, EMPTY, lifted);
        }
        self.count(played)
    }

    /// Plays moves off the front of a list, up to one that captures or may have a fault, and gives
    /// it with its step. `None` means that all have been played.
    #[inline(always)]
    pub(crate) fn play_some<T: Listed>(&mut self, moves: &mut &[T]) -> Option<(T, Step)> {
        let (count, lifted) = match self.line.last_mover {
            _ if moves.is_empty() => return None,
            Some(last) if self.superko().is_none() => self.play_plain(moves, !last),
            _ => (0, None),
        };
        let (&listed, rest) = moves[count..].split_first()?;
        let played = listed.played();
        *moves = rest;
        Some((
            listed,
            match played.place().filter(|_| lifted.is_some()) {
                Some(place) => self.judge(played, place, EMPTY, lifted),
                None => self.play(played),
            },
        ))
    }

    /// Plays stones in turn on empty points, and counts those that lift nothing. If it stops at one
    /// that does, that stone is on the board but has not been judged.
    #[inline(never)]
    fn play_plain<T: Listed>(&mut self, moves: &[T], turn: Color) -> (usize, Option<Cell>) {
        let position = &mut *self.position;
        let (mut rest, mut lifted) = (moves, None);
        // With two moves in each round, the loop knows each one's colour.
        if turn == Color::Black || play_first(position, &mut rest, Color::White, &mut lifted) {
            while play_first(position, &mut rest, Color::Black, &mut lifted)
                && play_first(position, &mut rest, Color::White, &mut lifted)
            {}
        }
        let count = moves.len() - rest.len();
        if !self.forks.is_empty() {
            let places = moves[..count]
                .iter()
                .filter_map(|listed| listed.played().place());
            self.changes.extend(places.map(|place| (place, EMPTY)));
            self.limit_undo();
        }
        if count > 0 {
            self.line.moves = self.line.moves.saturating_add(count as u32);
            self.line.last_mover = Some(moves[count - 1].played().color());
            self.line.exchange = NO_EXCHANGE;
        }
        (count, lifted)
    }

    /// Moves the line on, and gives the step of a move with no fault or capture.
    #[inline(always)]
    fn count(&mut self, played: Move) -> Step {
        self.line.moves = self.line.moves.saturating_add(1);
        self.line.exchange = NO_EXCHANGE;
        Step {
            played,
            number: self.line.moves,
            captures: 0,
            illegal: None,
            breaks_superko: false,
            out_of_turn: self.line.last_mover.replace(played.color()) == Some(played.color()),
        }
    }

    /// Plays a pass, or a move that has no empty point to go on.
    #[cold]
    fn play_unusual(&mut self, played: Move) -> Step {
        if let Some(place) = played.place() {
            let replaced = self.board().cell(place);
            self.position.set(place, EMPTY);
            let lifted = self.position.play(place, cell_of(Some(played.color())));
            return self.judge(played, place, replaced, lifted);
        }
        if self.superko().is_some() {
            self.remember_pass(played.color(), self.line.last_mover.is_none());
        }
        let illegal = match played.target() {
            Target::Point(_) | Target::Pass => None,
            Target::OffBoard(_) => Some(Illegal::OffBoard),
            Target::Unreadable => Some(Illegal::Unreadable),
        };
        Step {
            illegal,
            ..self.count(played)
        }
    }

    /// Judges and records a stone that has been played. `lifted` is the colour of the stones that it
    /// lifted.
    #[inline(never)]
    fn judge(&mut self, played: Move, place: Place, replaced: Cell, lifted: Option<Cell>) -> Step {
        let (before, mover) = (self.line, played.color());
        let mut step = self.count(played);
        let stones = if lifted.is_some() {
            self.position.lifted()
        } else {
            &[]
        };
        let color = lifted.unwrap_or(EMPTY);
        match *stones {
            [] => {}
            _ if color == cell_of(Some(mover)) => {
                let is_allowed = before
                    .rules
                    .unwrap_or_default()
                    .allows_suicide_of(stones.len());
                step.illegal = (!is_allowed).then_some(Illegal::Suicide);
            }
            [taken] if replaced == EMPTY => {
                step.captures = 1;
                step.illegal = (before.exchange == [taken, place]).then_some(Illegal::Ko);
                self.line.exchange = [place, taken];
            }
            _ => step.captures = stones.len() as u16,
        }
        if !self.forks.is_empty() {
            self.changes.push((place, replaced));
            for &stone in stones {
                self.changes.push((stone, color));
            }
        }
        match self.superko() {
            None => {}
            Some(_) if replaced != EMPTY => self.remember_pass(mover, true),
            Some(superko) => {
                if before.last_mover.is_none() {
                    self.history.restart(mover);
                }
                self.history.push_move(mover, place, stones, color);
                step.breaks_superko =
                    step.illegal.is_none() && self.history.repeats(place, superko);
            }
        }
        if replaced != EMPTY {
            step.illegal = Some(Illegal::Occupied);
        }
        self.limit_undo();
        step
    }

    fn superko(&self) -> Option<Superko> {
        self.line.rules?.superko().filter(|_| self.judges_superko)
    }

    /// Adds the same position to the history again. If `is_new`, it equals none before it.
    fn remember_pass(&mut self, mover: Color, is_new: bool) {
        if is_new {
            self.history.restart(mover);
        }
        self.history.push_pass(mover);
        self.limit_undo();
    }
}

/// Plays the first move if it is a stone of this colour on an empty point, and takes it off the
/// list if it lifts nothing. Tells whether it did both.
#[inline(always)]
fn play_first<T: Listed>(
    position: &mut Position,
    moves: &mut &[T],
    color: Color,
    lifted: &mut Option<Cell>,
) -> bool {
    if let [first, rest @ ..] = *moves
        && let Some(place) = first.played().place_of(color)
        && position.board().cell(place) == EMPTY
    {
        *lifted = position.play(place, cell_of(Some(color)));
        if lifted.is_none() {
            *moves = rest;
            return true;
        }
    }
    false
}
