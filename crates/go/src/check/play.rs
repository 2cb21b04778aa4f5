//! Replays a game for the checker, and puts what the referee says into words.

use kifu::{Color, Game, Value};

use super::finding::{EventIndex, FindingKind, Findings};
use crate::board::color::color_name;
use crate::board::rectangle::Rectangle;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::error::Error;
use crate::error::Illegal;
use crate::info::{GameInfo, handicap};
use crate::property::action::NonMove;
use crate::property::moves::{Move, Target};
use crate::replay::batch::Batch;
use crate::replay::referee::Referee;
use crate::replay::step::Step;

const OUT_OF_TURN: &str = "follows a move of the same colour";

/// An `HA` that has not been compared with the stones yet.
#[derive(Clone, Copy, Debug)]
struct StatedHandicap {
    stones: u32,
    event: EventIndex,
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    batch: Batch<(Move, EventIndex)>,
    size: Size,
    judge: MoveJudge,
}

impl Play {
    pub(super) fn new(rules: Option<Rules>) -> Play {
        let judge = MoveJudge {
            referee: Referee::new(rules),
            is_replayed: false,
            handicap: 0,
            unsettled: None,
            early_repeats: Vec::new(),
        };
        Play {
            batch: Batch::new(),
            size: Size::STANDARD,
            judge,
        }
    }

    /// A game with no board of Go is not replayed.
    pub(super) fn start(&mut self, size: Option<Size>) {
        self.size = size.unwrap_or(Size::STANDARD);
        self.judge.referee.start(self.size);
        self.judge.is_replayed = size.is_some();
        (self.judge.handicap, self.judge.unsettled) = (0, None);
        self.judge.early_repeats.clear();
    }

    /// Takes a value of `B` or `W`, and tells whether it is plainly two letters on the board.
    #[inline(always)]
    pub(super) fn hold(
        &mut self,
        color: Color,
        value: Value<'_>,
        event: EventIndex,
        findings: &mut Findings,
    ) -> bool {
        let played = Move::read(color, value.raw(), self.size);
        if self.batch.hold((played, event)) {
            self.catch_up(findings);
        }
        value.raw().len() == 2 && played.place().is_some()
    }

    #[inline(always)]
    pub(super) fn end_node(&mut self) {
        self.batch.end_node();
    }

    pub(super) fn finish(&mut self, game: &Game<'_>, findings: &mut Findings) {
        self.end_node();
        self.catch_up(findings);
        if !self.judge.early_repeats.is_empty() {
            let handicap = GameInfo::before_error(game).handicap().unwrap_or(0);
            for &(step, event) in self
                .judge
                .early_repeats
                .iter()
                .filter(|(step, _)| step.number() > handicap)
            {
                report(
                    FindingKind::OutOfTurn,
                    OUT_OF_TURN,
                    step,
                    self.size,
                    event,
                    findings,
                );
            }
        }
    }

    /// Plays the moves of the nodes that have ended.
    #[inline(never)]
    fn catch_up(&mut self, findings: &mut Findings) {
        if let Some(stone) = self.batch.drain(|moves| self.judge.play(moves, findings)) {
            self.judge.referee.apply(stone);
        }
    }

    /// A parenthesis must come after the end of the node before it.
    pub(super) fn apply(
        &mut self,
        non_move: NonMove<'_>,
        event: EventIndex,
        findings: &mut Findings,
    ) {
        self.catch_up(findings);
        self.judge.apply(non_move, event, findings);
    }

    /// See [`Referee::look_ahead`].
    pub(super) fn look_ahead(&mut self, game: &Game<'_>) {
        self.judge.referee.look_ahead(game);
    }

    /// Whether this setup would leave every one of its points as it is.
    pub(super) fn holds_already(
        &mut self,
        points: Rectangle,
        stone: Option<Color>,
        findings: &mut Findings,
    ) -> bool {
        self.catch_up(findings);
        let board = self.judge.referee.board();
        self.judge.is_replayed
            && points
                .points(self.size)
                .all(|point| board.get(point) == stone)
    }
}

#[derive(Clone, Debug)]
struct MoveJudge {
    referee: Referee,
    is_replayed: bool,
    /// How many moves `HA` lets Black start with.
    handicap: u32,
    /// The other moves of a run by Black that starts the game, from the second on. They are a fault
    /// unless the record shows a handicap, which is looked up only if there are any.
    early_repeats: Vec<(Step, EventIndex)>,
    unsettled: Option<StatedHandicap>,
}

impl MoveJudge {
    fn play(&mut self, mut moves: &[(Move, EventIndex)], findings: &mut Findings) {
        while self.is_replayed
            && let Some(&(next, _)) = moves.first()
        {
            if self.unsettled.is_some() {
                self.compare_handicap(Some(next), findings);
            }
            // While the handicap is being placed, each move is looked at.
            let (mut some, rest) = moves.split_at(if self.unsettled.is_some() {
                1
            } else {
                moves.len()
            });
            while let Some(((_, event), step)) = self.referee.play_some(&mut some) {
                if step.illegal().is_some() | step.breaks_superko() | step.is_out_of_turn() {
                    self.report_faults(step, event, findings);
                }
            }
            moves = rest;
        }
    }

    fn apply(&mut self, non_move: NonMove<'_>, event: EventIndex, findings: &mut Findings) {
        if !self.is_replayed {
            return;
        }
        match non_move {
            NonMove::EndVariation => self.compare_handicap(None, findings),
            NonMove::Handicap(value) | NonMove::PortalHandicap(value) => {
                return self.state_handicap(non_move, value, event);
            }
            _ => {}
        }
        if !self.referee.apply(non_move) {
            self.is_replayed = false;
            findings.add(FindingKind::TooDeep, event, || {
                format!("{}; moves from here on are not checked", Error::TOO_DEEP)
            });
        }
    }

    fn state_handicap(&mut self, non_move: NonMove<'_>, value: Value<'_>, event: EventIndex) {
        let before = self.referee.handicap();
        self.referee.apply(non_move);
        if self.referee.handicap() != before {
            let stones = handicap::find(&value.simple_text());
            self.handicap = self.handicap.max(stones.unwrap_or(0));
            self.unsettled = stones.map(|stones| StatedHandicap { stones, event });
        }
    }

    /// Runs before each move until it is settled, since Black may place a handicap move by move.
    /// `next` is `None` at the end of a line.
    #[cold]
    fn compare_handicap(&mut self, next: Option<Move>, findings: &mut Findings) {
        let Some(StatedHandicap { stones, event }) = self.unsettled else {
            return;
        };
        let mover = next.map(Move::color);
        if self.referee.imply_handicap(mover) {
            self.unsettled = None;
            return findings.add(FindingKind::ImpliedHandicap, event, || {
                format!("no stones are listed, so the {stones} handicap stones are put on the usual points")
            });
        }
        let board = self.referee.board();
        let black = board.count(Color::Black);
        let agrees = match stones {
            // A problem has stones of both colours, and says `HA[0]` all the same.
            0 | 1 => black < 2 || mover != Some(Color::White) || board.count(Color::White) > 0,
            _ => black == stones || (black == 0 && next.is_none()),
        };
        // KataGo has White pass while Black places the handicap: `HA[2];B[pd];W[];B[dp]`.
        let is_pass = next.is_some_and(|played| played.target() == Target::Pass);
        if !agrees && black < stones && (mover == Some(Color::Black) || (is_pass && black > 0)) {
            return;
        }
        self.unsettled = None;
        if !agrees {
            findings.add(FindingKind::HandicapMismatch, event, || {
                format!("the handicap is {stones}, but Black has {black} on the board before White moves")
            });
        }
    }

    #[cold]
    fn report_faults(&mut self, step: Step, event: EventIndex, findings: &mut Findings) {
        let size = self.referee.board().size();
        let mut add = |kind, what: &str| report(kind, what, step, size, event, findings);
        match step.fault() {
            Some(Illegal::Occupied) => add(FindingKind::Occupied, "is on a stone"),
            Some(Illegal::Ko) => add(FindingKind::Ko, "retakes the ko at once"),
            Some(Illegal::Suicide) if self.referee.rules().is_some() => {
                add(FindingKind::Suicide, "is suicide, which the rules forbid")
            }
            Some(Illegal::Suicide) => add(
                FindingKind::Suicide,
                "is suicide, and `RU` names no rules that allow it",
            ),
            Some(Illegal::OffBoard) => {
                add(FindingKind::OffBoard, &format!("is off the {size} board"))
            }
            Some(Illegal::Unreadable) => {
                add(FindingKind::InvalidMove, "is neither a point nor a pass")
            }
            Some(Illegal::Superko) => {
                add(
                    FindingKind::Superko,
                    "repeats an earlier position, which the rules forbid",
                );
            }
            None => {}
        }
        let is_black = step.color() == Color::Black;
        if !step.is_out_of_turn() || (is_black && step.number() <= self.handicap) {
            return;
        }
        let continues_run = step.number() as usize == self.early_repeats.len() + 2;
        if is_black && continues_run && self.early_repeats.len() < handicap::MOST_STONES {
            self.early_repeats.push((step, event));
        } else {
            add(FindingKind::OutOfTurn, OUT_OF_TURN);
        }
    }
}

fn report(
    kind: FindingKind,
    what: &str,
    step: Step,
    size: Size,
    event: EventIndex,
    findings: &mut Findings,
) {
    let (who, number) = (color_name(step.color()), step.number());
    findings.add_with(kind, kind.severity(), event, Some(number), || {
        match step.target() {
            Target::Point(point) => format!("move {number}, {who} {}, {what}", size.label(point)),
            Target::OffBoard(point) => format!("move {number}, {who} `{point}`, {what}"),
            Target::Pass | Target::Unreadable => format!("move {number}, by {who}, {what}"),
        }
    });
}
