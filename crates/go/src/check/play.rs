//! Replays a game for the checker, and puts what the referee says into words.

use std::ops::Range;

use kifu::properties::Definition;
use kifu::{Color, Value};

use super::finding::{FindingKind, Findings};
use crate::board::color::color_name;
use crate::board::rectangle::Rectangle;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::info::GameInfo;
use crate::property::effect::Effect;
use crate::property::moves::{Move, Target};
use crate::replay::referee::Referee;
use crate::replay::step::{Illegal, Step};

/// What `HA` says, and how the record sets about placing the stones.
#[derive(Clone, Copy, Debug, Default)]
struct Handicap {
    stones: u32,
    listed: bool,
    implied: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    referee: Referee,
    /// `None` if the game is not being replayed.
    size: Option<Size>,
    /// The current node's move, held until its setup has been applied.
    held: Option<Move>,
    held_span: Range<u64>,
    handicap: Handicap,
    /// Whether an `HA` from here on is the one that counts.
    awaits_handicap: bool,
    /// Where `HA` is, until it has been compared with the stones.
    unsettled_handicap: Option<Range<u64>>,
}

impl Play {
    pub(super) fn new(rules: Option<Rules>) -> Play {
        Play {
            referee: Referee::new(rules),
            size: None,
            held: None,
            held_span: 0..0,
            handicap: Handicap::default(),
            awaits_handicap: false,
            unsettled_handicap: None,
        }
    }

    pub(super) fn start(&mut self, info: &GameInfo<'_>) {
        self.size = self.referee.start(info).ok();
        let stones = info.handicap();
        self.handicap = Handicap {
            stones: stones.unwrap_or(0),
            listed: info.lists_stones(),
            implied: self
                .size
                .is_some_and(|size| info.implied_stones(size).next().is_some()),
        };
        self.awaits_handicap = stones.is_some();
        self.unsettled_handicap = None;
    }

    #[inline]
    pub(super) fn hold(&mut self, color: Color, value: Value<'_>, span: Range<u64>) {
        let Some(size) = self.size else { return };
        if Move::displaces(color, self.held) {
            self.held = Some(Move::read(color, value.raw(), size));
            self.held_span = span;
        }
    }

    /// Takes any value but a move.
    pub(super) fn value(
        &mut self,
        definition: &Definition,
        effect: Effect,
        value: Value<'_>,
        span: &Range<u64>,
    ) {
        match effect {
            _ if self.size.is_none() => {}
            Effect::SetUp(stone) => {
                if let Some(points) = Rectangle::from_sgf(value.raw()) {
                    self.referee.set_up(points, stone);
                }
            }
            Effect::Turn => self.referee.interrupt(),
            _ if self.awaits_handicap && self.referee.moves() == 0 && definition.name() == "HA" => {
                self.awaits_handicap = false;
                self.unsettled_handicap = Some(span.clone());
            }
            Effect::Move(_) | Effect::Nothing => {}
        }
    }

    #[inline]
    pub(super) fn end_node(&mut self, findings: &mut Findings) {
        let Some(played) = self.held.take() else {
            return;
        };
        // KataGo has White pass while Black places the handicap: `HA[2];B[pd];W[];B[dp]`.
        if self.unsettled_handicap.is_some() && !self.awaits_stones(played) {
            self.compare_handicap(Some(played.color()), findings);
        }
        let step = self.referee.play(played);
        if step.illegal().is_some() | step.breaks_superko() | step.is_out_of_turn() {
            self.report(step, findings);
        }
    }

    pub(super) fn start_variation(&mut self, span: Range<u64>, findings: &mut Findings) {
        self.end_node(findings);
        if self.size.is_some()
            && let Err(error) = self.referee.start_variation()
        {
            self.size = None;
            findings.add(FindingKind::TooDeep, span, None, || {
                format!("{error}; moves from here on are not checked")
            });
        }
    }

    pub(super) fn end_variation(&mut self, findings: &mut Findings) {
        self.end_node(findings);
        if self.unsettled_handicap.is_some() {
            self.compare_handicap(None, findings);
        }
        self.awaits_handicap = false;
        self.referee.end_variation();
    }

    /// Whether this is a pass between two of Black's handicap moves.
    fn awaits_stones(&self, played: Move) -> bool {
        let placed = self.referee.board().count(Color::Black);
        played.target() == Target::Pass && (1..self.handicap.stones).contains(&placed)
    }

    /// Runs before each move until it is settled, since Black may place a handicap move by move.
    /// `next` is `None` at the end of the main line.
    #[cold]
    fn compare_handicap(&mut self, next: Option<Color>, findings: &mut Findings) {
        let Some(span) = self.unsettled_handicap.take() else {
            return;
        };
        let Handicap {
            stones,
            listed,
            implied,
        } = self.handicap;
        if implied {
            return findings.add(FindingKind::ImpliedHandicap, span, None, || {
                format!("no stones are listed, so the {stones} handicap stones are put on the usual points")
            });
        }
        let board = self.referee.board();
        let black = board.count(Color::Black);
        let agrees = match stones {
            // A problem has stones of both colours, and says `HA[0]` all the same.
            0 | 1 => {
                !listed || black < 2 || next != Some(Color::White) || board.count(Color::White) > 0
            }
            _ => black == stones || (black == 0 && next.is_none()),
        };
        if !agrees && black < stones && next == Some(Color::Black) {
            self.unsettled_handicap = Some(span);
        } else if !agrees {
            findings.add(FindingKind::HandicapMismatch, span, None, || {
                format!("the handicap is {stones}, but Black has {black} on the board before White moves")
            });
        }
    }

    #[cold]
    fn report(&self, step: Step, findings: &mut Findings) {
        let size = self.referee.board().size();
        let (who, number) = (color_name(step.color()), step.number());
        let mut add = |kind, what: &str| {
            findings.add(kind, self.held_span.clone(), Some(number), || {
                match step.target() {
                    Target::Point(point) => {
                        format!("move {number}, {who} {}, {what}", size.label(point))
                    }
                    Target::OffBoard(point) => format!("move {number}, {who} `{point}`, {what}"),
                    Target::Pass | Target::Unreadable => format!("move {number}, by {who}, {what}"),
                }
            });
        };
        match step.illegal() {
            Some(Illegal::Occupied) => add(FindingKind::Occupied, "is on a stone"),
            Some(Illegal::Ko) => add(FindingKind::Ko, "retakes the ko at once"),
            Some(Illegal::Suicide) if self.referee.knows_rules() => {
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
            None if step.breaks_superko() => {
                add(
                    FindingKind::Superko,
                    "repeats an earlier position, which the rules forbid",
                );
            }
            None => {}
        }
        let places_handicap = step.color() == Color::Black && number <= self.handicap.stones;
        if step.is_out_of_turn() && !places_handicap {
            add(FindingKind::OutOfTurn, "follows a move of the same colour");
        }
    }
}
