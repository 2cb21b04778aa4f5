//! The time of each move of the main line.

use kifu::Color;

use super::nodes::{self, MOST_SECONDS, Node, side};
use super::overtime::{OvertimeKind, Stated};
use super::player::{Clock, Reading};
use crate::info::GameInfo;

/// What a clock does on so many moves is its rule, and no accident.
const HABIT: usize = 3;

/// What a record tells of the mover's clock, from [`GameInfo::move_times`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveTime {
    left: Option<f64>,
    used: Option<f64>,
}

impl MoveTime {
    /// The seconds left after the move, from `BL` or `WL`.
    pub fn left(self) -> Option<f64> {
        self.left
    }

    /// The seconds that the move took: those of `TU`, or else what follows from the clock. It is
    /// `None` where the record cannot tell, as within a period of byo-yomi.
    pub fn used(self) -> Option<f64> {
        self.used
    }
}

impl GameInfo<'_> {
    /// The time of each of the main line's [`moves`](crate::moves).
    ///
    /// ```
    /// let sgf = b"(;TM[60]OT[10 fischer];B[pd]BL[65];W[dp]WL[68];B[pp]BL[55];W[dd])";
    /// let game = kifu::games(sgf).next().unwrap()?;
    /// let times = kifu_go::GameInfo::read(&game)?.move_times();
    /// let used: Vec<_> = times.iter().map(|time| time.used()).collect();
    /// assert_eq!(used, [Some(5.0), Some(2.0), Some(20.0), None]);
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn move_times(&self) -> Vec<MoveTime> {
        let (nodes, moves) = nodes::read(self.game());
        let mut times = vec![MoveTime::default(); moves];
        if nodes.is_empty() {
            return times;
        }
        let overtime = match self.stated_overtime() {
            Stated::Nothing if gains_time(&nodes) => Stated::NotUnderstood,
            stated => stated,
        };
        let is_fischer =
            matches!(overtime, Stated::Overtime(it) if it.kind() == OvertimeKind::Fischer);
        let cap = is_fischer.then(|| cap(&nodes)).flatten();
        let main_time = self.main_time().filter(|&time| time < MOST_SECONDS);
        let mut clocks = [(); 2].map(|()| Clock::new(main_time, overtime));
        for node in &nodes {
            let Some(mover) = node.mover else {
                for color in [Color::Black, Color::White] {
                    if let Some(reading) = node.reading(color) {
                        clocks[side(color)].advance(node.earlier_moves[side(color)], reading);
                    }
                }
                continue;
            };
            let (reading, earlier) = (node.reading(mover), node.earlier_moves[side(mover)]);
            let measured =
                reading.and_then(|reading| clocks[side(mover)].advance(earlier + 1, reading));
            let left = reading.map(|reading| reading.left);
            let used = node.used.or(measured.filter(|_| left != cap));
            times[node.earlier_moves.iter().sum::<usize>()] = MoveTime { left, used };
        }
        times
    }
}

/// Each mover's side and reading.
fn readings(nodes: &[Node]) -> impl Iterator<Item = (usize, Reading)> {
    (nodes.iter()).filter_map(|node| Some((side(node.mover?), node.reading(node.mover?)?)))
}

/// Whether the clocks keep rising outside any period, as they do with an increment that the record
/// does not name.
fn gains_time(nodes: &[Node]) -> bool {
    let mut last = [f64::INFINITY; 2];
    let gains = readings(nodes).filter(|&(side, reading)| {
        let before = std::mem::replace(&mut last[side], reading.left);
        reading.left > before && reading.count.is_none()
    });
    gains.count() >= HABIT
}

/// The most that a Fischer clock can hold, if the game keeps reaching it. SGF does not state it, and
/// a move that ends there got only a part of its increment.
fn cap(nodes: &[Node]) -> Option<f64> {
    let left = || readings(nodes).map(|(_, reading)| reading.left);
    let most = left().reduce(f64::max)?;
    (left().filter(|&left| left == most).count() >= HABIT).then_some(most)
}
