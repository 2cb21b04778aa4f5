//! The time of each move of the main line.

use kifu::Color;

use super::nodes::{self, HABIT, MOST_SECONDS, Node, readings, side};
use super::overtime::{OvertimeKind, Stated};
use super::player::Clock;
use super::unnamed::measured_above;
use crate::info::GameInfo;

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
        let overtime = self.stated_overtime();
        let is_fischer =
            matches!(overtime, Stated::Overtime(it) if it.kind() == OvertimeKind::Fischer);
        let cap = is_fischer.then(|| cap(&nodes)).flatten();
        let main_time = self.main_time().filter(|&time| time < MOST_SECONDS);
        let floor = (overtime == Stated::Nothing).then(|| measured_above(&nodes, main_time));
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
            let used = node
                .used
                .or(measured.filter(|_| left != cap && left > floor));
            times[node.earlier_moves.iter().sum::<usize>()] = MoveTime { left, used };
        }
        times
    }
}

/// The most that a Fischer clock can hold, if the game keeps reaching it. SGF does not state it, and
/// a move that ends there got only a part of its increment.
fn cap(nodes: &[Node]) -> Option<f64> {
    let left = || readings(nodes).map(|(.., reading)| reading.left);
    let most = left().reduce(f64::max)?;
    (left().filter(|&left| left == most).count() >= HABIT).then_some(most)
}
