//! Plays moves, judges them, and takes them back at the end of a variation.

use kifu::{Color, Value};

use super::history::History;
use super::step::{Illegal, Step};
use crate::board::Board;
use crate::board::cell::{Cell, EMPTY, Place, cell_of};
use crate::board::color::opponent;
use crate::board::point::Point;
use crate::board::position::Position;
use crate::board::rectangle::Rectangle;
use crate::board::rules::{Rules, Superko};
use crate::board::size::Size;
use crate::info::handicap;
use crate::property::action::{Interlude, WrittenMove};
use crate::property::blank::is_blank;
use crate::property::moves::{Move, Target};

/// The most forks, changes or positions that are kept for going back: about 70 MB if all three are
/// reached. One `AB[aa:ZZ]` changes 2,704 cells, so a game's size alone would be no useful bound.
const UNDO_LIMIT: usize = 1 << 21;

const NO_EXCHANGE: [Place; 2] = [Place::NOWHERE; 2];

/// What a line of play has come to, besides its stones. Games that were merged into one tree each
/// have their own rules and handicap, so those are here too.
#[derive(Clone, Copy, Debug)]
struct Line {
    moves: u32,
    /// Who made the last move, unless setup has come since.
    last_mover: Option<Color>,
    /// The last move's stone and the stone that it took, if it took exactly one.
    exchange: [Place; 2],
    rules: Option<Rules>,
    /// What the first `HA` says.
    handicap: Option<u8>,
    /// Whether any stones have been listed or implied.
    has_stones: bool,
    /// What the first `PL` says.
    first_turn: Option<Color>,
}

impl Line {
    fn new(rules: Option<Rules>) -> Line {
        Line {
            moves: 0,
            last_mover: None,
            exchange: NO_EXCHANGE,
            rules,
            handicap: None,
            has_stones: false,
            first_turn: None,
        }
    }
}

/// Where an open variation began.
#[derive(Clone, Copy, Debug)]
struct Fork {
    line: Line,
    changes: u32,
    positions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    /// The game's own `(` is still to come. Nothing goes back to it, so it needs no fork.
    Unopened,
    Open,
    /// A variation with no fork has ended: the game itself, or one that was forgotten.
    Lost,
}

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    position: Box<Position>,
    fixed_rules: Option<Rules>,
    line: Line,
    progress: Progress,
    forks: Vec<Fork>,
    /// What cells held before they changed, since the first fork.
    changes: Vec<(Place, Cell)>,
    history: History,
}

impl Referee {
    pub(crate) fn new(fixed_rules: Option<Rules>) -> Referee {
        Referee {
            position: Position::new(),
            fixed_rules,
            line: Line::new(fixed_rules),
            progress: Progress::Unopened,
            forks: Vec::new(),
            changes: Vec::new(),
            history: History::new(),
        }
    }

    /// Clears the board for a game.
    pub(crate) fn start(&mut self, size: Size) {
        self.position.clear(size);
        self.line = Line::new(self.fixed_rules);
        self.progress = Progress::Unopened;
        self.forks.clear();
        self.changes.clear();
        self.history.clear();
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        self.position.board()
    }

    /// The rules of the current line, if they are known.
    pub(crate) fn rules(&self) -> Option<Rules> {
        self.line.rules
    }

    /// Whether an `HA` here would be the one that counts.
    pub(crate) fn awaits_handicap(&self) -> bool {
        self.line.moves == 0 && self.line.handicap.is_none()
    }

    #[inline(always)]
    pub(crate) fn read(&self, (color, raw): WrittenMove<'_>) -> Move {
        Move::read(color, raw, self.board().size())
    }

    /// Returns false for a variation that starts too far back for its position to be restored.
    #[inline(never)]
    pub(crate) fn apply(&mut self, interlude: Interlude<'_>) -> bool {
        match interlude {
            Interlude::StartVariation => return self.start_variation(),
            Interlude::EndVariation => self.end_variation(),
            Interlude::SetUp(stone, value) => {
                self.line.has_stones |= stone.is_some() && !is_blank(value);
                if let Some(range) = Rectangle::from_sgf(value.raw()) {
                    self.set_up(range.points(self.board().size()), stone);
                }
            }
            Interlude::Turn(value) => {
                self.line.first_turn = self.line.first_turn.or(value.color());
                self.interrupt();
            }
            Interlude::Handicap(value) if self.awaits_handicap() && !is_blank(value) => {
                let stones = handicap::find(&value.simple_text());
                self.line.handicap = Some(
                    stones
                        .and_then(|stones| stones.try_into().ok())
                        .unwrap_or(0),
                );
            }
            Interlude::Rules(value) if self.line.rules.is_none() => self.adopt_rules(value),
            Interlude::Handicap(_) | Interlude::Rules(_) => {}
        }
        true
    }

    fn adopt_rules(&mut self, name: Value<'_>) {
        self.line.rules = Rules::find(&name.simple_text());
        if let (Some(_), Some(mover)) = (self.line.rules, self.line.last_mover) {
            self.history.restart(opponent(mover));
        }
    }

    /// Puts down the handicap stones that a record leaves out because they go on the usual points,
    /// and tells whether there were any. `next` is `None` at the end of a line.
    #[inline(always)]
    pub(crate) fn imply_handicap(&mut self, next: Option<Color>) -> bool {
        self.line.moves == 0 && self.imply_first_stones(next)
    }

    #[cold]
    fn imply_first_stones(&mut self, next: Option<Color>) -> bool {
        if !self.line.has_stones
            && next.or(self.line.first_turn) == Some(Color::White)
            && let Some(stones) = self.line.handicap
            && let Some(points) = self.board().size().handicap_points(stones.into())
        {
            self.set_up(points, Some(Color::Black));
            self.line.has_stones = true;
            return true;
        }
        false
    }

    fn set_up(&mut self, points: impl Iterator<Item = Point>, stone: Option<Color>) {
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
    fn interrupt(&mut self) {
        (self.line.last_mover, self.line.exchange) = (None, NO_EXCHANGE);
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, played: Move) -> Step {
        let color = played.color();
        self.imply_handicap(Some(color));
        self.line.moves = self.line.moves.saturating_add(1);
        let last_mover = self.line.last_mover.replace(color);
        let exchange = std::mem::replace(&mut self.line.exchange, NO_EXCHANGE);
        let (mut captures, mut illegal, mut lifted) = (0, None, None);
        match played.target() {
            Target::Point(point) => {
                let (place, own) = (Place::of(point), cell_of(Some(color)));
                let replaced = self.board().cell(place);
                if replaced != EMPTY {
                    self.position.set(place, EMPTY);
                    illegal = Some(Illegal::Occupied);
                }
                lifted = self.position.play(place, own);
                match lifted {
                    None => {}
                    Some(stones) if stones == own => illegal = illegal.or(self.judge_suicide()),
                    Some(_) => {
                        captures = self.position.lifted().len() as u16;
                        illegal = illegal.or_else(|| self.judge_capture(place, exchange));
                    }
                }
                if !self.forks.is_empty() {
                    self.keep_changes(place, replaced, lifted);
                }
            }
            Target::Pass => {}
            Target::OffBoard(_) => illegal = Some(Illegal::OffBoard),
            Target::Unreadable => illegal = Some(Illegal::Unreadable),
        }
        let superko = self.line.rules.and_then(Rules::superko);
        Step {
            played,
            number: self.line.moves,
            captures,
            illegal,
            breaks_superko: superko.is_some_and(|superko| {
                let is_occupied = illegal == Some(Illegal::Occupied);
                if last_mover.is_none() || is_occupied {
                    self.history.restart(color);
                }
                let point = played.point().filter(|_| !is_occupied);
                self.repeats(color, point, lifted, superko) && illegal.is_none()
            }),
            out_of_turn: last_mover == Some(color),
        }
    }

    #[cold]
    fn judge_suicide(&self) -> Option<Illegal> {
        let rules = self.line.rules.unwrap_or_default();
        (!rules.allows_suicide_of(self.position.lifted().len())).then_some(Illegal::Suicide)
    }

    /// `exchange` is that of the move before.
    fn judge_capture(&mut self, place: Place, exchange: [Place; 2]) -> Option<Illegal> {
        let &[taken] = self.position.lifted() else {
            return None;
        };
        self.line.exchange = [place, taken];
        (exchange == [taken, place]).then_some(Illegal::Ko)
    }

    /// `lifted` is the colour of the stones that the move lifted.
    #[inline(never)]
    fn keep_changes(&mut self, place: Place, replaced: Cell, lifted: Option<Cell>) {
        self.changes.push((place, replaced));
        if let Some(color) = lifted {
            self.changes
                .extend(self.position.lifted().iter().map(|&stone| (stone, color)));
        }
        self.limit_undo();
    }

    /// Adds the position after a move to the history, and tells whether superko forbids it.
    #[inline(never)]
    fn repeats(
        &mut self,
        mover: Color,
        point: Option<Point>,
        lifted: Option<Cell>,
        superko: Superko,
    ) -> bool {
        self.limit_undo();
        let Some(place) = point.map(Place::of) else {
            self.history.push_pass(mover);
            return false;
        };
        let (stones, color) =
            lifted.map_or((&[][..], EMPTY), |color| (self.position.lifted(), color));
        self.history.push_move(mover, place, stones, color);
        self.history.repeats(place, superko)
    }

    fn start_variation(&mut self) -> bool {
        match self.progress {
            Progress::Unopened => self.progress = Progress::Open,
            Progress::Open => {
                self.forks.push(Fork {
                    line: self.line,
                    changes: self.changes.len() as u32,
                    positions: self.history.len() as u32,
                });
                self.limit_undo();
            }
            Progress::Lost => return false,
        }
        true
    }

    fn end_variation(&mut self) {
        let Some(fork) = self.forks.pop() else {
            self.progress = Progress::Lost;
            return;
        };
        for (place, cell) in self.changes.drain(fork.changes as usize..).rev() {
            self.position.set(place, cell);
        }
        self.history.truncate(fork.positions as usize);
        self.line = fork.line;
    }

    /// Forgets the open variations if they take too much. That costs nothing unless one of them
    /// has a sibling, so a game saved with a `(` before every move may be of any length.
    #[inline]
    fn limit_undo(&mut self) {
        if (self.forks.len() | self.changes.len() | self.history.len()) >= UNDO_LIMIT {
            self.forks.clear();
            self.changes.clear();
            self.history.forget_old();
        }
    }
}
