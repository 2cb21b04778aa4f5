//! Plays moves, judges them, and takes them back at the end of a variation.

use kifu::Color;

use super::history::History;
use super::step::{Illegal, Step};
use crate::board::rectangle::Rectangle;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::board::{Board, Cell, Chains, EMPTY, Place, cell_of};
use crate::error::Error;
use crate::info::GameInfo;
use crate::property::moves::{Move, Target};

/// The most forks, changes or positions that are kept for going back: about 70 MB if all three are
/// reached. One `AB[aa:ZZ]` changes 2,704 cells, so a game's size alone would be no useful bound.
const UNDO_LIMIT: usize = 1 << 21;

/// What a line of play has come to, besides its stones.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    moves: u32,
    /// Who made the last move, unless setup has come since.
    last_mover: Option<Color>,
    /// The last move's stone and the stone that it took, if it took exactly one. Otherwise these
    /// are places off the board.
    exchange: [Place; 2],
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
    board: Board,
    chains: Box<Chains>,
    fixed_rules: Option<Rules>,
    rules: Rules,
    /// False if the rules are only the default.
    knows_rules: bool,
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
            board: Board::new(Size::STANDARD),
            chains: Chains::new(),
            fixed_rules,
            rules: Rules::default(),
            knows_rules: false,
            line: Line::default(),
            progress: Progress::Unopened,
            forks: Vec::new(),
            changes: Vec::new(),
            history: History::new(),
        }
    }

    /// Clears the board for a game, and puts down any implied handicap stones.
    pub(crate) fn start(&mut self, info: &GameInfo<'_>) -> Result<Size, Error> {
        let size = info.go_board()?;
        self.board = Board::new(size);
        let rules = self.fixed_rules.or_else(|| info.rule_set());
        (self.rules, self.knows_rules) = (rules.unwrap_or_default(), rules.is_some());
        self.line = Line::default();
        self.progress = Progress::Unopened;
        self.forks.clear();
        self.changes.clear();
        self.history.clear();
        for stone in info.implied_stones(size) {
            self.set_up(stone, Some(Color::Black));
        }
        Ok(size)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn knows_rules(&self) -> bool {
        self.knows_rules
    }

    /// The number of moves on the current line.
    pub(crate) fn moves(&self) -> u32 {
        self.line.moves
    }

    pub(crate) fn set_up(&mut self, points: Rectangle, stone: Option<Color>) {
        let cell = cell_of(stone);
        for place in points.points(self.board.size()).map(Place::of) {
            let before = self.board.replace(place, cell);
            if before != cell && !self.forks.is_empty() {
                self.changes.push((place, before));
            }
        }
        self.interrupt();
        self.limit_undo();
    }

    /// After setup anyone may move, and no earlier position counts as a repetition.
    pub(crate) fn interrupt(&mut self) {
        self.line = Line {
            moves: self.line.moves,
            ..Line::default()
        };
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, played: Move) -> Step {
        let before = self.line;
        let moves = before.moves.saturating_add(1);
        self.line = Line {
            moves,
            last_mover: Some(played.color()),
            ..Line::default()
        };
        let mut step = Step {
            played,
            number: moves,
            captures: 0,
            illegal: None,
            breaks_superko: false,
            out_of_turn: before.last_mover == Some(played.color()),
        };
        let mut lifted = None;
        match played.target() {
            Target::Point(point) => lifted = self.place_stone(Place::of(point), before, &mut step),
            Target::Pass => {}
            Target::OffBoard(_) => step.illegal = Some(Illegal::OffBoard),
            Target::Unreadable => step.illegal = Some(Illegal::Unreadable),
        }
        if self.rules.superko().is_some() {
            step.breaks_superko = self.remember(step, before.last_mover.is_none(), lifted);
        }
        step
    }

    /// Returns the colour of the lifted stones, unless the point was occupied.
    #[inline]
    fn place_stone(&mut self, place: Place, before: Line, step: &mut Step) -> Option<Cell> {
        let own = cell_of(Some(step.color()));
        let replaced = self.board.replace(place, own);
        let lifted_color = self.board.settle(place, &mut self.chains);
        let lifted = self.chains.lifted();
        match *lifted {
            [] => {}
            _ if lifted_color == own => {
                step.illegal = (!self.rules.allows_suicide()).then_some(Illegal::Suicide);
            }
            [taken] if replaced == EMPTY => {
                step.captures = 1;
                step.illegal = (before.exchange == [taken, place]).then_some(Illegal::Ko);
                self.line.exchange = [place, taken];
            }
            _ => step.captures = lifted.len() as u16,
        }
        if !self.forks.is_empty() {
            self.changes.push((place, replaced));
            self.changes
                .extend(lifted.iter().map(|&stone| (stone, lifted_color)));
            self.limit_undo();
        }
        if replaced != EMPTY {
            step.illegal = Some(Illegal::Occupied);
            return None;
        }
        Some(lifted_color)
    }

    /// Adds the position after a move to the history, and tells whether superko forbids it.
    fn remember(&mut self, step: Step, after_setup: bool, lifted_color: Option<Cell>) -> bool {
        let mover = step.color();
        if after_setup || step.illegal == Some(Illegal::Occupied) {
            self.history.restart(mover);
        }
        let repeats = match step.point().zip(lifted_color) {
            Some((point, color)) => {
                self.history
                    .push_move(mover, Place::of(point), self.chains.lifted(), color);
                self.history.repeats(Place::of(point), self.rules)
            }
            None => {
                self.history.push_pass(mover);
                false
            }
        };
        self.limit_undo();
        repeats && step.illegal.is_none()
    }

    pub(crate) fn start_variation(&mut self) -> Result<(), Error> {
        match self.progress {
            Progress::Unopened => self.progress = Progress::Open,
            Progress::Open => {
                let (changes, positions) = (self.changes.len() as u32, self.history.len() as u32);
                self.forks.push(Fork {
                    line: self.line,
                    changes,
                    positions,
                });
                self.limit_undo();
            }
            Progress::Lost => return Err(Error::TOO_DEEP),
        }
        Ok(())
    }

    pub(crate) fn end_variation(&mut self) {
        let Some(fork) = self.forks.pop() else {
            self.progress = Progress::Lost;
            return;
        };
        for (place, cell) in self.changes.drain(fork.changes as usize..).rev() {
            self.board.replace(place, cell);
        }
        self.history.truncate(fork.positions as usize);
        self.line = fork.line;
    }

    /// Forgets the open variations if they take too much. That costs nothing unless one of them
    /// has a sibling, so a game saved with a `(` before every move may be of any length.
    #[inline]
    fn limit_undo(&mut self) {
        if self
            .forks
            .len()
            .max(self.changes.len())
            .max(self.history.len())
            >= UNDO_LIMIT
        {
            self.forks.clear();
            self.changes.clear();
            self.history.forget_old();
        }
    }
}
